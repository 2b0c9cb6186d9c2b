// What the build, the service worker and the page agree on.

export const WORKER_FILE = 'service-worker.js';
export const SUMMARY_FILE = 'offline.json';
export const NOT_FOUND_FILE = '404.html';

export type Summary = {
  version: string;
  /** Of all files, as they are stored. */
  bytes: number;
  gzipBytes: number;
};

export type Entry = {
  /** Under the base path. A page's ends in a slash, and the root's is empty. */
  path: string;
  bytes: number;
} & (
  | { sha256: string }
  /** Some hosts rewrite HTML, so a page is known by a mark that it carries. */
  | { mark: string }
);

export type Manifest = Summary & { entries: Entry[] };

export type Failure = {
  cause: 'network' | 'storage' | 'host' | 'evicted';
  /** The file that the host got wrong. */
  path?: string;
};

/** To one worker. It answers on the port that comes with the command. */
export type Command = 'status' | 'repair' | 'cancel' | 'take-over';

export type Status = { isWhole: boolean; isDownloading: boolean };

/** To every tab, on the channel that `nameFor` names. */
export type News =
  | { kind: 'progress'; done: number; total: number }
  | { kind: 'failed'; failure: Failure }
  | { kind: 'finished' }
  | { kind: 'removed' };

/**
 * Begins the name of each cache of the course at `base`. A URL's path has no
 * space, so the name for one base never begins the name for another.
 */
export const nameFor = (base: string): string => `harness-lab ${base} `;

export async function cachesOf(base: string): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(nameFor(base)));
}
