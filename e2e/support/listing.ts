import { existsSync, readFileSync } from 'node:fs';
import { expect } from '@playwright/test';

const CHINESE = /\p{Script=Han}/u;

/** Holds what each page of a site from `readSite` tells search engines and previews. */
export function expectListed({ root, base, origin, pages }) {
  const address = (path) => (origin ?? '') + base + path;
  const listed = [...pages.values()].filter(({ path }) => !/404/.test(path));

  for (const {
    path,
    lang,
    titles,
    meta,
    canonical,
    alternates,
  } of pages.values()) {
    const isChinese = path.startsWith('zh/');
    const tags = Object.fromEntries(meta);
    const only = (name) => meta.filter(([key]) => key === name);
    expect(lang, path).toBe(isChinese ? 'zh-CN' : 'en');
    expect(titles, path).toEqual([expect.stringContaining(tags['og:title'])]);
    for (const name of [
      'description',
      'og:description',
      'og:image:alt',
      'twitter:image:alt',
    ]) {
      expect(only(name), `${name} of ${path}`).toHaveLength(1);
      expect(tags[name].length, `${name} of ${path}`).toBeGreaterThan(10);
      expect(CHINESE.test(tags[name]), `${name} of ${path}`).toBe(isChinese);
    }
    expect(tags['twitter:card'], path).toBe('summary_large_image');
    expect(tags['og:image'], path).toBe(
      address(`social-${lang.slice(0, 2)}.png`),
    );

    if (/404/.test(path)) {
      expect([tags.robots, canonical, alternates], path).toEqual([
        'noindex',
        [],
        [],
      ]);
      continue;
    }
    const rest = path.slice('en/'.length);
    expect(tags.robots, path).toBeUndefined();
    expect(canonical, path).toEqual(origin ? [address(path)] : []);
    expect(tags['og:url'], path).toBe(canonical[0]);
    expect(alternates, path).toEqual([
      ['en', address(`en/${rest}`)],
      ['zh-CN', address(`zh/${rest}`)],
      ['x-default', address(rest && `en/${rest}`)],
    ]);
    expect(pages.has(`en/${rest}`) && pages.has(`zh/${rest}`), path).toBe(true);
  }

  // A name such as MCP is the same in both languages.
  const titles = listed.map(({ lang, titles }) => `${lang}: ${titles}`);
  expect(titles.filter((title, i) => titles.indexOf(title) !== i)).toEqual([]);

  expect(existsSync(`${root}/sitemap-index.xml`)).toBe(Boolean(origin));
  if (!origin) return;
  const places = (file) =>
    readFileSync(`${root}/${file}`, 'utf8').match(/(?<=<loc>)[^<]+/g);
  expect(places('sitemap-index.xml')).toEqual([address('sitemap-0.xml')]);
  expect(places('sitemap-0.xml').sort()).toEqual(
    listed.map(({ path }) => address(path)).sort(),
  );
}
