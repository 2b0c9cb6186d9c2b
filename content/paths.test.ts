import { expect, test } from 'vitest';
import { chapters } from './course.ts';
import { paths } from './paths.ts';

test.each(paths)('the path $title.en is in the course’s order', (path) => {
  const ids = chapters.map(({ id }) => id);
  expect(ids.filter((id) => path.chapters.includes(id))).toEqual(path.chapters);
});
