// The part of a service worker's globals that is used here. TypeScript's own
// declarations of them cannot share a program with those of the DOM.

type Lasting = { waitUntil(work: Promise<unknown>): void };

export type FetchEvent = Lasting & {
  request: Request;
  clientId: string;
  /** The page or worker that this request starts, if it starts one. */
  resultingClientId?: string;
  respondWith(response: Promise<Response>): void;
};

type Events = {
  install: Lasting;
  activate: Lasting;
  fetch: FetchEvent;
  message: Lasting & MessageEvent<unknown>;
};

export type Scope = {
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(options: { type: 'all' }): Promise<{ id: string }[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener<Name extends keyof Events>(
    name: Name,
    listener: (event: Events[Name]) => void,
  ): void;
};
