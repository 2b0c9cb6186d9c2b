// Why a browser will not start the service worker.
import { siteUrl } from '../urls.ts';
import { WORKER_FILE, type Failure } from './protocol.ts';
import type { Obstacle } from './state.ts';

export function findObstacle(): Obstacle | undefined {
  if (import.meta.env.DEV) return 'dev';
  if (!isSecureContext) return 'insecure';
  try {
    return navigator.serviceWorker && window.caches ? undefined : 'unsupported';
  } catch {
    return 'blocked';
  }
}

/**
 * The error alone does not tell a host's fault from the browser's, so this asks
 * the host. It gives nothing if the browser's settings forbid the worker.
 */
export async function whyRefused(error: unknown): Promise<Failure | undefined> {
  const path = siteUrl(WORKER_FILE);
  const served = await fetch(path, { cache: 'no-store' }).catch(() => {});
  if (!served) return { cause: 'network' };
  if (!served.ok || !served.headers.get('content-type')?.includes('script'))
    return { cause: 'host', path };
  const { name } = error as Error;
  if (name === 'SecurityError' || name === 'NotSupportedError')
    return undefined;
  return { cause: name === 'QuotaExceededError' ? 'storage' : 'network' };
}
