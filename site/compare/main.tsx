// A script of its own, and no island: code that it shared with the lab would
// split a chapter page's script into more pieces, and make it heavier.
import { render } from 'preact';
import { keepFocus } from '../lab/focus/keep.ts';
import type { CompareProps } from './choice.ts';
import { ComparePage } from './ComparePage.tsx';

const root = document.querySelector<HTMLElement>('[data-compare]');
if (root) {
  const props = JSON.parse(root.dataset.compare ?? '') as CompareProps;
  render(<ComparePage {...props} />, root);
  keepFocus();
}
