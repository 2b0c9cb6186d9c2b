import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildNextVersion, openHost } from './host.ts';
import { CALCULATOR } from './lab.ts';
import { expect, test as base } from './test.ts';

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern.
  host: async ({}, use) => {
    const host = await openHost();
    await use(host);
    await host.stop();
  },
  baseURL: ({ host }, use) => use(host.url),
  nextVersion: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern.
    async ({}, use) => {
      const root = mkdtempSync(join(tmpdir(), 'harness-lab-'));
      await buildNextVersion(root, CALCULATOR);
      await use(root);
      rmSync(root, { recursive: true });
    },
    { scope: 'worker' },
  ],
});

/** The header's control, driven as a reader would. */
export function offlineOn(page) {
  const button = page.getByTestId('offline');
  const dialog = page.getByTestId('offline-dialog');
  const control = {
    button,
    dialog,
    status: dialog.getByRole('status'),
    bar: page.getByTestId('version-bar'),
    is: (state) =>
      expect(button).toHaveAttribute('data-state', state, { timeout: 60_000 }),
    press: (name) => dialog.getByRole('button', { name, exact: true }).click(),
    async save() {
      await button.click();
      await control.press('Save');
      await control.is('saved');
      await control.press('Close');
    },
    version: () => page.locator('html').getAttribute('data-version'),
    caches: () => page.evaluate(() => caches.keys()),
    workers: () =>
      page.evaluate(
        async () => (await navigator.serviceWorker.getRegistrations()).length,
      ),
  };
  return control;
}
