import { execFileSync } from 'node:child_process';
import { existsSync, globSync, readFileSync } from 'node:fs';
import { chapters } from '../content/course.ts';
import { serve } from '../src/node/serve.ts';
import { violationsOn } from './support/axe.ts';
import { gzipped, pageWeight } from './support/weight.ts';
import { expect, test } from './support/test.ts';

test.use({ editor: 'monaco' });

test('the root leads to the reader’s language, and then to the one they chose', async ({
  browser,
  site,
}) => {
  const page = await (await browser.newContext({ locale: 'zh-CN' })).newPage();
  await page.goto(site);
  await expect(page).toHaveURL(`${site}zh/`);
  await page.getByTestId('language').click();
  await expect(page).toHaveURL(`${site}en/`);
  await page.goto(site);
  await expect(page).toHaveURL(`${site}en/`);
  await page.context().close();
});

test('the home page shows a real run, and lists just the chapters that exist', async ({
  lab,
  page,
}) => {
  await page.goto('en/');
  await expect(page.locator('main a[data-chapter] strong')).toHaveText(
    chapters.map(({ title }) => title.en),
  );
  await expect(lab.id('way')).toContainText('no-recursive-delete');
  await lab.id('saw-next').click();
  await expect(lab.id('request')).toContainText('denied');
});

test('the theme switches, lasts, and reaches the editor', async ({
  lab,
  page,
}) => {
  await lab.open();
  await lab.editorReady();
  await lab.id('theme').click();
  await expect(page.locator('.monaco-editor').first()).toHaveClass(/vs-dark/);
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
});

test('bold that ends in a full-width colon is bold', async ({ page }) => {
  await page.goto('zh/');
  await expect(
    page.locator('main strong', { hasText: '注意：' }),
  ).toBeVisible();
});

test('every link inside the site leads to a page, and no page names this machine', () => {
  for (const file of globSync('dist/**/*.html')) {
    const html = readFileSync(file, 'utf8');
    expect(html, file).not.toContain(process.cwd());
    for (const [, href] of html.matchAll(
      /<a [^>]*href="([^"#:]+)(?:#[^"]*)?"/g,
    )) {
      const { pathname } = new URL(
        href,
        `http://127.0.0.1/${file.slice('dist/'.length)}`,
      );
      expect(
        existsSync(`dist${pathname}index.html`),
        `${href} in ${file}`,
      ).toBe(true);
    }
  }
});

test('a chapter page takes at most 130 KB gzip until it can be read', async ({
  browser,
  site,
}) => {
  // They all have the same scripts and styles, so the largest HTML decides.
  const [largest] = globSync('*/chapters/*/index.html', { cwd: 'dist' })
    .map((path) => ({ path, size: gzipped(`dist/${path}`) }))
    .sort((a, b) => b.size - a.size);
  const weight = await pageWeight(
    browser,
    site + largest.path.replace('index.html', ''),
  );
  expect(weight, largest.path).toBeLessThanOrEqual(130_000);
});

test('a workspace takes at most 100 KB gzip', () => {
  for (const { id } of chapters) {
    const [file] = globSync(`dist/lab/chapters/${id}.*.json`);
    expect(gzipped(file), id).toBeLessThanOrEqual(100_000);
  }
});

test('a chapter loads only the libraries that it imports', async ({
  lab,
  page,
}) => {
  const loaded = [];
  page.on('request', (request) =>
    loaded.push(...(/libraries\/([\w-]+)/.exec(request.url())?.slice(1) ?? [])),
  );
  await lab.open('tool-dispatch');
  await lab.run();
  expect(loaded).toEqual(['zod']);
});

for (const [lang, colorScheme] of [
  ['en', 'light'],
  ['zh', 'dark'],
]) {
  test(`axe finds nothing in ${lang}, ${colorScheme}`, async ({
    lab,
    page,
  }) => {
    const violations = () => violationsOn(page);
    await page.emulateMedia({ colorScheme });
    for (const path of ['', 'map/']) {
      await page.goto(`${lang}/${path}`);
      expect(await violations(), path).toEqual([]);
    }
    await lab.open('permissions', lang);
    await lab.editorReady();
    await lab.run();
    await lab.rows('model.request').last().click();
    expect(await violations()).toEqual([]);
    await lab.id('mode-exercise').click();
    await lab.check('failed');
    expect(await violations()).toEqual([]);
  });
}

test(
  'under a base path, links, workers, search and the language switch work',
  { tag: '@course' },
  async ({ lab, page }) => {
    test.setTimeout(300_000);
    const root = '.cache/under-a-base';
    execFileSync(
      process.execPath,
      ['scripts/astro.js', 'build', '--outDir', root],
      {
        env: {
          ...process.env,
          SITE_BASE: '/course/',
          CHAPTERS: 'audit-log,workspace-files',
        },
      },
    );
    const server = await serve({ root, port: 0, base: '/course/' });
    const missing = [];
    page.on(
      'response',
      (response) => response.status() >= 400 && missing.push(response.url()),
    );

    await page.goto(server.url);
    await page.locator('main a[data-chapter="audit-log"]').click();
    await lab.id('language').click();
    await expect(page).toHaveURL(`${server.url}zh/chapters/audit-log/`);
    await lab.run();
    await lab.id('tab-panel').click();
    await lab.editorReady();
    await page.keyboard.press('ControlOrMeta+End');
    await page.keyboard.type('nonsense here');
    await expect(page.locator('.squiggly-error').first()).toBeVisible();

    await lab.id('search').click();
    await page.getByRole('searchbox').fill('工作区');
    await lab
      .id('search-results')
      .getByRole('link', { name: '工作区文件' })
      .click();
    await expect(page).toHaveURL(/\/course\/zh\/chapters\/workspace-files\//);
    expect(missing).toEqual([]);
    await server.close();
  },
);
