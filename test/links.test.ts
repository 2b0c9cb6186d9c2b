// The links of the README and the manual. Those of the site are in e2e/links.spec.ts.
import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { marked } from 'marked';
import { expect, test } from 'vitest';

const htmlOf = (path) => marked.parse(readFileSync(path, 'utf8'));

/** As GitHub makes them from the headings. */
function anchorsIn(html) {
  return [...html.matchAll(/<h\d>(.*?)<\/h\d>/g)].map(([, heading]) =>
    heading
      .replace(/<[^>]*>|&#?\w+;/g, '')
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function brokenIn(path, html = htmlOf(path)) {
  return [...html.matchAll(/<\w+ [^>]*?\b(?:href|src|srcset)="([^"]*)"/g)]
    .map(([, link]) => decodeURI(link))
    .filter((link) => !/^\w+:/.test(link))
    .filter((link) => {
      const [file, anchor] = link.split('#');
      const target = file ? join(dirname(path), file) : path;
      if (!existsSync(target)) return true;
      return anchor && !anchorsIn(htmlOf(target)).includes(anchor);
    });
}

test.each(globSync(['*.md', 'docs/**/*.md']))(
  'each link in %s leads to a file, and to a heading in it',
  (path) => expect(brokenIn(path)).toEqual([]),
);

test('a missing file, heading or picture is noticed', () => {
  const page =
    '[a](../LICENSE) [b](#screenshots) [c](no.md) [d](cli.md#no) ![e](no.png) `[f](code.md)`';
  expect(brokenIn('docs/development.md', marked.parse(page))).toEqual([
    'no.md',
    'cli.md#no',
    'no.png',
  ]);
});
