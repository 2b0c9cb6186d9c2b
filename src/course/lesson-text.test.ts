import { expect, test } from 'vitest';
import { chapters } from '#content/course.ts';
import { figuresIn, readingMinutes } from './lesson-text.ts';
import { readSource } from './sources.ts';

test('a figure is read whole, whatever its text holds', () => {
  const mdx =
    '<Figure caption=\'A "b" />\' source={`a --> b["\\`c\\`<br/>"]`} />';
  expect(figuresIn(mdx)).toEqual([
    { caption: 'A "b" />', source: 'a --> b["`c`<br/>"]' },
  ]);
});

test('no figure of any lesson is missed', () => {
  for (const { id } of chapters) {
    for (const lang of ['en', 'zh']) {
      const mdx = readSource(`content/chapters/${id}/${lang}.mdx`);
      expect(figuresIn(mdx), id).toHaveLength(mdx.split('<Figure').length - 1);
    }
  }
});

test('reading time counts prose, and not markup', () => {
  const markup = '<Source file="a b c" symbols="d e f" />'.repeat(100);
  expect(readingMinutes('word '.repeat(300) + markup)).toBe(2);
});
