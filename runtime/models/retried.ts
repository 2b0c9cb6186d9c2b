import type { Host } from '../core/host.ts';
import type { Layer, Model } from '../core/types.ts';
import { isTransient } from './remedy.ts';

export const FIRST_WAIT_MS = 500;
export const LONGEST_WAIT_MS = 32_000;

/** A vendor that asks for a longer wait than this is as good as down. */
export const PATIENCE_MS = 60_000;

/**
 * Sends a request up to `attempts` times, while it fails transiently. It is
 * below the loop, which sees one reply or one error, so no tool runs twice.
 */
export function retried(
  host: Pick<Host, 'clock' | 'random'>,
  attempts = 8,
): Layer<Model> {
  return (inner) => async (request, run) => {
    for (let attempt = 1; ; attempt++) {
      try {
        return await inner(request, run);
      } catch (error) {
        if (!isTransient(error) || attempt >= attempts) throw error;
        const askedMs = error.retryAfterMs ?? 0;
        if (askedMs > PATIENCE_MS) throw error;

        const doubled = FIRST_WAIT_MS * 2 ** (attempt - 1);
        const ceiling = Math.min(doubled, LONGEST_WAIT_MS);
        const backoffMs = Math.round(ceiling * (1 - host.random() / 2));
        const waitMs = Math.max(askedMs, backoffMs);
        run.emit({ type: 'retry.waiting', attempt, kind: error.kind, waitMs });
        await host.clock.sleep(waitMs, run.signal);
      }
    }
  };
}
