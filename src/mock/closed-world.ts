import type { Host } from '#runtime/core/host.ts';
import { seeded } from './seeded.ts';

/** The parts of a host that make a run repeat: seeded chance, and no network. */
export function closedWorld(
  seed: number,
): Pick<Host, 'random' | 'newId' | 'fetch'> {
  const random = seeded(seed);
  return {
    random,
    newId: () => (random() * 2 ** 32).toString(16).padStart(8, '0'),
    fetch: (url) =>
      Promise.reject(new TypeError(`No network leads to ${url}.`)),
  };
}
