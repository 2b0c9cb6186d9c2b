import { globSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from '../support/test.ts';

test('each panel is reviewed by one test', () => {
  const panels = globSync('*/panel.tsx', { cwd: 'content/chapters' });
  const reviewed = globSync('e2e/**/*.spec.ts').flatMap((path) =>
    [
      ...readFileSync(path, 'utf8').matchAll(
        /^ +await reviewPanel\(lab, '(.+)'\)/gm,
      ),
    ].map(([, id]) => id),
  );
  expect(reviewed.sort()).toEqual(panels.map((path) => dirname(path)).sort());
});
