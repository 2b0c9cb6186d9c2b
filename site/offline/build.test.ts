import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../test/scratch.ts';
import { stampSite } from './build.ts';

const PAGE = '<!DOCTYPE html><html lang="en"><p>Hello</p></html>';
const SITE = { 'index.html': PAGE, 'en/index.html': PAGE, 'lab/a.js': '1' };

function siteWith(files) {
  const root = scratchFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return root;
}

const versionOf = async (files) => (await stampSite(siteWith(files))).version;

test('the version follows the content and the names of the files, and nothing else', async () => {
  const root = siteWith(SITE);
  const first = await stampSite(root);
  expect(await stampSite(root)).toEqual(first);
  expect(await versionOf(SITE)).toBe(first.version);
  expect(await versionOf({ ...SITE, 'lab/a.js': '2' })).not.toBe(first.version);
  expect(await versionOf({ ...SITE, 'lab/b.js': '' })).not.toBe(first.version);
});

test('each page carries the version, and a mark that no other page has', async () => {
  const root = siteWith(SITE);
  const { version, entries } = await stampSite(root);
  const page = readFileSync(join(root, 'en/index.html'), 'utf8');
  expect(page).toContain(`<html data-version="${version}"`);
  const marked = entries.filter(({ mark }) => mark && page.includes(mark));
  expect(marked).toMatchObject([{ path: 'en/', bytes: page.length }]);
});

test('files that a host may hide or rewrite are not part of the copy', async () => {
  const hidden = { '.nojekyll': '', _headers: '', 'sitemap-0.xml': '' };
  const { entries } = await stampSite(siteWith({ ...SITE, ...hidden }));
  expect(entries.map(({ path }) => path)).toEqual(['en/', '', 'lab/a.js']);
});

test('a page that cannot be marked fails the build, by name', async () => {
  await expect(versionOf({ 'bare.html': '<p>' })).rejects.toThrow('bare.html');
});
