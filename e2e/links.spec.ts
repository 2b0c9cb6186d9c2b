import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { brokenLinks, readSite } from './support/built.ts';
import { expectListed } from './support/listing.ts';
import { expect, test } from './support/test.ts';

test('every link, anchor and asset inside the site exists, and no page names this machine', async ({
  page,
}) => {
  const site = await readSite(page, { root: 'dist' });
  expect(brokenLinks(site)).toEqual([]);
  for (const { path, html } of site.pages.values())
    expect(html.includes(process.cwd()), path).toBe(false);

  const { links } = site.pages.get('en/chapters/agent-loop/');
  for (const kind of [/^#\w/, /\.css$/, /\.svg$/, /\/lab\/worker\./])
    expect(links).toContainEqual(expect.stringMatching(kind));
  const wrong = [
    '../nowhere/',
    '/zh/map/#nowhere',
    '#nowhere',
    '/none.js',
    '/en/map',
  ];
  links.push(...wrong);
  expect(brokenLinks(site)).toHaveLength(wrong.length);
});

test(
  'every page has its title, description, alternates and picture',
  { tag: '@course' },
  async ({ page }) => {
    expectListed(await readSite(page, { root: 'dist' }));
    for (const lang of ['en', 'zh']) {
      const png = readFileSync(`dist/social-${lang}.png`);
      expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([1200, 630]);
      expect(png.length).toBeLessThan(100_000);
    }
  },
);

test(
  'a SITE_URL that is not an origin is refused, with the cure',
  { tag: '@course' },
  () => {
    for (const SITE_URL of ['example.com', 'https://example.com/course/']) {
      const { status, stderr } = spawnSync(
        process.execPath,
        ['scripts/astro.js', '--version'],
        {
          env: { ...process.env, SITE_URL },
          encoding: 'utf8',
        },
      );
      expect([status, stderr]).toEqual([
        2,
        expect.stringContaining('SITE_BASE'),
      ]);
    }
  },
);
