// Which version each tab gets. A tab that was open at an update keeps the one
// that it began with, so no tab has to be reloaded against its reader's will.
import { cachesOf, nameFor } from '../protocol.ts';
import type { FetchEvent, Scope } from './scope.ts';

/** Stored, since the browser ends an idle worker at any time. */
type Ledger = {
  active?: string;
  older: { version: string; clients: string[] }[];
};

export type Versions = {
  /** The name of the cache that answers this request. */
  cacheFor(event: FetchEvent): Promise<string>;
  /** Makes this version the one for every page that opens from now on. */
  takeOver(): Promise<void>;
  /** Deletes the versions that no tab uses. */
  sweep(): Promise<void>;
};

export function versionsOf(
  scope: Pick<Scope, 'registration' | 'clients'>,
  version: string,
): Versions {
  const root = new URL(scope.registration.scope);
  const prefix = nameFor(root.pathname);
  const cacheName = `${prefix}ledger`;
  let writing = Promise.resolve();

  async function read(): Promise<Ledger> {
    const stored = await caches.match(root, { cacheName });
    return stored ? stored.json() : { older: [] };
  }

  function change(edit: (ledger: Ledger) => void): Promise<void> {
    const write = async (): Promise<void> => {
      const ledger = await read();
      edit(ledger);
      await (await caches.open(cacheName)).put(root, Response.json(ledger));
    };
    return (writing = writing.then(write, write));
  }

  const openClients = async (): Promise<string[]> =>
    (await scope.clients.matchAll({ type: 'all' })).map(({ id }) => id);

  return {
    async cacheFor({ request, clientId, resultingClientId }) {
      if (request.mode === 'navigate') return prefix + version;

      const pinIn = ({ older }: Ledger): Ledger['older'][0] | undefined =>
        older.find(({ clients }) => clients.includes(clientId));
      const pin = pinIn(await read());
      if (pin && resultingClientId)
        await change((now) => pinIn(now)?.clients.push(resultingClientId));
      return prefix + (pin?.version ?? version);
    },
    async takeOver() {
      const open = await openClients();
      await change((ledger) => {
        const { active, older } = ledger;
        const pinned = older.flatMap(({ clients }) => clients);
        const clients = open.filter((id) => !pinned.includes(id));
        if (active && active !== version)
          older.push({ version: active, clients });
        ledger.active = version;
        ledger.older = older.filter((one) => isUsed(one.clients, open));
      });
    },
    async sweep() {
      const names = await cachesOf(root.pathname);
      const [{ older }, open] = [await read(), await openClients()];
      // A newer worker's cache is in no ledger yet.
      if (scope.registration.installing || scope.registration.waiting) return;
      const used = older.filter(({ clients }) => isUsed(clients, open));
      const kept = ['ledger', version, ...used.map((one) => one.version)];
      for (const name of names) {
        if (!kept.includes(name.slice(prefix.length)))
          await caches.delete(name);
      }
    },
  };
}

const isUsed = (clients: string[], open: string[]): boolean =>
  clients.some((id) => open.includes(id));
