import { expect, test } from 'vitest';
import { chapters } from '#content/course.ts';
import { nearestPages } from './nearest-pages.ts';

const pathOf = (id) => `/course/zh/chapters/${id}/`;
const pages = chapters.map(({ id, title }) => ({
  path: pathOf(id),
  title: title.zh,
}));
const first = (path) => nearestPages(path, pages)[0]?.path;

test.each([
  ['/zh/chapters/permisions/', 'permissions'],
  ['/chapter/Agent_Loop.html', 'agent-loop'],
  ['/zh/chapters/07-loop-agent/index.html', 'agent-loop'],
  ['/zh/chapters/sandbox/qqq/', 'sandbox'],
  ['/zh/chapters/sqlite/).', 'sqlite'],
  [encodeURI('/zh/工作区'), 'workspace-files'],
  ['/zh/%E0%A4%A/compaction', 'compaction'],
])('%s suggests %s first', (path, id) => {
  expect(first(path)).toBe(pathOf(id));
});

test('each chapter is found from an address cut short by a letter', () => {
  for (const { id } of chapters) {
    const near = nearestPages(`/zh/chapters/${id.slice(0, -1)}`, pages);
    expect(near.map(({ path }) => path)).toContain(pathOf(id));
  }
});

test.each(['/zh/chapters/qqqq/', '/zh/chapters/', '/'])(
  '%s suggests nothing',
  (path) => expect(first(path)).toBeUndefined(),
);
