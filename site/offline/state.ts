import type { Failure, Status } from './protocol.ts';

export type Obstacle = 'dev' | 'insecure' | 'unsupported' | 'blocked';

export type State =
  | { kind: 'impossible'; obstacle: Obstacle }
  | { kind: 'not-saved' | 'saving' | 'saved' | 'updating' | 'update-ready' }
  | { kind: 'failed' | 'update-failed'; failure: Failure };

export type Facts = {
  /** The worker in charge, if there is one. */
  active?: Status;
  /** A worker that is not in charge yet. */
  next?: 'downloading' | 'ready';
  /** Of the latest attempt. */
  failure?: Failure;
};

/** "Saved" is said only of a copy whose files were counted just now. */
export function stateOf({ active, next, failure }: Facts): State {
  const hasCopy = active?.isWhole;
  if (next === 'ready' && active) return { kind: 'update-ready' };
  if (next || active?.isDownloading)
    return { kind: hasCopy ? 'updating' : 'saving' };
  if (failure) return { kind: hasCopy ? 'update-failed' : 'failed', failure };
  if (hasCopy) return { kind: 'saved' };
  if (active) return { kind: 'failed', failure: { cause: 'evicted' } };
  return { kind: 'not-saved' };
}
