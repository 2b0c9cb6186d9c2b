import type { Sources } from '#src/lab/bundle.ts';
import { RUN_FILE, type Offer } from './props.ts';

const CHOICE = /(?<=^export const run = )(['"])(.*)\1/m;

/** The run that the reader's `run.ts` names. */
export const runIn = (files: Sources): string | undefined =>
  CHOICE.exec(files[RUN_FILE] ?? '')?.[2];

/** The text of `run.ts`, naming this run instead. */
export const withRun = (files: Sources, run: string): string =>
  (files[RUN_FILE] ?? '').replace(CHOICE, `'${run}'`);

export function chapterIn(
  files: Sources,
  { chapters }: Offer,
): Offer['chapters'][number] | undefined {
  return chapters.find(({ id }) => runIn(files) === `chapter:${id}`);
}
