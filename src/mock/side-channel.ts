// A child sees the stage's disk and model, as a real process sees the
// machine's. These are the messages for that, and for its standard streams.
import type { Files, Host, Stdio } from '#runtime/core/host.ts';
import { describeThrow } from '#runtime/core/thrown.ts';
import type { Thrown } from '#runtime/core/types.ts';
import { closedWorld } from './closed-world.ts';
import { fakeClock } from './fake-clock.ts';

/** What a spawned module exports as `asChild`. */
export type Program = (host: Host, stdio: Stdio) => unknown;

/** What a child knows from its start. */
export type Facts = Pick<Host, 'workspace' | 'home' | 'userId' | 'env'> & {
  now: number;
  seed: number;
};

export type Service = Exclude<keyof Files, 'alone'> | 'model';

export type ToChild =
  | { kind: 'stdin'; bytes: Uint8Array }
  | { kind: 'answer'; id: number; value?: unknown; error?: Thrown };

export type FromChild =
  | { kind: 'stdout'; bytes: Uint8Array }
  | { kind: 'stderr'; text: string }
  | { kind: 'call'; id: number; service: Service; args: unknown[] }
  | { kind: 'abort'; id: number }
  | { kind: 'crash' };

export function factsOf(host: Host): Facts {
  const { workspace, home, userId, env } = host;
  const seed = Math.floor(host.random() * 2 ** 31);
  return { workspace, home, userId, env, seed, now: host.clock.now() };
}

/** Ends the child as an uncaught throw does, with the stack in its log. */
export function crash(post: (message: FromChild) => void, why: unknown): void {
  const { stack, message } = describeThrow(why);
  post({ kind: 'stderr', text: `${stack ?? message}\n` });
  post({ kind: 'crash' });
}

export type Inside = { receive(message: ToChild): void; halt(): void };

/** The child's side: runs the program with a host that asks the parent. */
export function runInside(
  load: () => Program,
  facts: Facts,
  post: (message: FromChild) => void,
): Inside {
  const waiting = new Map<number, (value: unknown, error?: Thrown) => void>();
  const listeners: ((bytes: Uint8Array) => void)[] = [];
  let calls = 0;

  function call<T>(
    service: Service,
    args: unknown[],
    signal?: AbortSignal,
  ): Promise<T> {
    const id = ++calls;
    const abort = (): void => post({ kind: 'abort', id });
    signal?.addEventListener('abort', abort);
    return new Promise<T>((resolve, reject) => {
      waiting.set(id, (value, error) =>
        error ? reject(Object.assign(new Error(), error)) : resolve(value as T),
      );
      post({ kind: 'call', id, service, args });
    }).finally(() => {
      waiting.delete(id);
      signal?.removeEventListener('abort', abort);
    });
  }

  const { now, seed, ...settings } = facts;
  const clock = fakeClock(now);
  const host: Host = {
    ...settings,
    clock,
    ...closedWorld(seed),
    files: new Proxy({} as Files, {
      // A function cannot cross, so a child's disk has no `alone`.
      get: (_, name: keyof Files) =>
        name === 'alone' ? undefined : (...args: unknown[]) => call(name, args),
    }),
    model: (request, run) => call('model', [request, run.id], run.signal),
    // A child has no screen. To reach the person, it has to ask its parent.
    ask: async () => false,
  };
  const stdio: Stdio = {
    write: (bytes) => post({ kind: 'stdout', bytes }),
    log: (text) => post({ kind: 'stderr', text }),
    onData: (listener) => void listeners.push(listener),
  };
  (async () => load()(host, stdio))().catch((error) => crash(post, error));

  return {
    halt: clock.abandon,
    receive(message) {
      if (message.kind === 'answer') {
        return waiting.get(message.id)?.(message.value, message.error);
      }
      try {
        for (const listener of listeners) listener(message.bytes);
      } catch (error) {
        crash(post, error);
      }
    },
  };
}
