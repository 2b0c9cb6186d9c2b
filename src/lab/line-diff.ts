import { structuredPatch } from 'diff';

type DiffLine = { sign: '+' | '-' | ' '; text: string };
export type Hunk = DiffLine[];

/** The changed lines, in groups, each with a little of what surrounds it. */
export function diffHunks(before: string, after: string): Hunk[] {
  const patch = structuredPatch('', '', before, after, '', '', { context: 2 });
  return patch.hunks.map(({ lines }) =>
    lines
      .filter((line) => !line.startsWith('\\'))
      .map((line) => ({
        sign: line[0] as DiffLine['sign'],
        text: line.slice(1),
      })),
  );
}
