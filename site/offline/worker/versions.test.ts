import { beforeEach, expect, test, vi } from 'vitest';
import { versionsOf } from './versions.ts';

let stored, open, registration;

beforeEach(() => {
  stored = new Map();
  open = [];
  registration = { scope: 'https://example.com/' };
  vi.stubGlobal('caches', {
    keys: async () => [...stored.keys()],
    delete: async (name) => stored.delete(name),
    match: async (_, { cacheName }) => stored.get(cacheName)?.clone(),
    open: async (name) => ({ put: async (_, it) => stored.set(name, it) }),
  });
});

/** A new object each time, as after the browser has ended an idle worker. */
const worker = (version) =>
  versionsOf(
    {
      registration,
      clients: { matchAll: async () => open.map((id) => ({ id })) },
    },
    version,
  );

async function update(version, tabs) {
  open = tabs;
  stored.set(`harness-lab / ${version}`, undefined);
  await worker(version).takeOver();
}

const gets = async (version, event) =>
  (await worker(version).cacheFor({ request: {}, ...event })).at(-1);

const kept = () =>
  [...stored.keys()]
    .join()
    .match(/\b[A-Z]\b/g)
    .join('');

test('through two updates, each tab keeps the version that it began with', async () => {
  await update('A', ['one']);
  await update('B', ['one']);
  await update('C', ['one', 'two']);
  const each = ['one', 'two', 'new'].map((clientId) => gets('C', { clientId }));
  expect(await Promise.all(each)).toEqual(['A', 'B', 'C']);
});

test('an old tab’s worker is old too, but the page that it goes to is new', async () => {
  await update('A', []);
  await update('B', ['tab']);
  await gets('B', { clientId: 'tab', resultingClientId: 'search' });
  const request = { mode: 'navigate' };
  const link = { request, clientId: 'tab', resultingClientId: 'page' };
  expect(await gets('B', link)).toBe('B');
  expect(await gets('B', { clientId: 'search' })).toBe('A');
  expect(await gets('B', { clientId: 'page' })).toBe('B');
});

test('a version goes with its last tab, and another site’s caches never', async () => {
  stored.set('harness-lab /course/ X', undefined);
  await update('A', []);
  await update('B', ['one']);
  await update('C', ['one', 'two']);
  open = ['one'];
  await worker('C').sweep();
  expect(kept()).toBe('XAC');
});

test.each(['installing', 'waiting'])(
  'the cache of a worker that is %s is not swept',
  async (state) => {
    await update('A', []);
    stored.set('harness-lab / B', undefined);
    registration[state] = {};
    await worker('A').sweep();
    expect(kept()).toBe('AB');
  },
);
