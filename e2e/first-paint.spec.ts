// On a slow line a page is painted before its end has come.
import { readFileSync } from 'node:fs';
import { expect, PHONE, test } from './support/test.ts';

const PATHS = ['en/chapters/sandbox/', 'zh/playground/', 'en/', 'zh/map/'];

const layoutOf = (page) =>
  page.evaluate(() =>
    ['main', 'h1', '.sl-markdown-content > p'].map((selector) => {
      const element = document.querySelector(selector);
      const { x, y, width } = element.getBoundingClientRect();
      const accent = getComputedStyle(element).getPropertyValue('--accent');
      return { selector, x, y, width, accent };
    }),
  );

for (const [name, device] of Object.entries({ desktop: {}, phone: PHONE })) {
  test.describe(name, { tag: '@course' }, () => {
    test.use(device);

    test('nothing moves when a chapter’s scripts start', async ({
      page,
      lab,
    }) => {
      const held = Promise.withResolvers();
      await page.route('**/*.js', (route) =>
        held.promise.then(() => route.continue()),
      );
      await page.goto(PATHS[0], { waitUntil: 'commit' });
      await expect(lab.root).toBeAttached();
      const before = await layoutOf(page);
      held.resolve();
      await lab.ready();
      expect(await layoutOf(page)).toEqual(before);
    });

    test('a page’s first paragraph is already where it will stay', async ({
      page,
    }) => {
      for (const path of PATHS) {
        await page.goto(path);
        const whole = await layoutOf(page);

        const html = readFileSync(`dist/${path}index.html`, 'utf8');
        const [start] =
          /^[^]*?<div class="sl-markdown-content">[^]*?<\/p>(?!\s*<\/noscript>)/.exec(
            html,
          );
        await page.route(path, (route) =>
          route.fulfill({ contentType: 'text/html', body: start }),
        );
        await page.reload();
        await expect(page.locator('.lab-dock, .real-run, .branch')).toHaveCount(
          0,
        );
        expect.soft(await layoutOf(page), path).toEqual(whole);
      }
    });
  });
}
