import type { JSX } from 'preact';
import { wordsFor } from '../words.ts';

/** How a trace leads to its files. */
export type FileLinks = {
  has(path: string): boolean;
  open(path: string): void;
  /** Opens the files as they were once the event at `at` had happened. */
  openAt(at: number): void;
};

const useWords = wordsFor({ en: { open: 'Open' }, zh: { open: '打开' } });

/** A button for each of the run's files that a result names. */
export function PathLinks({
  text,
  files,
}: {
  text: string;
  files: FileLinks;
}): JSX.Element {
  const words = useWords();
  const named = text.slice(0, 10_000).match(/(?:\/[\w.-]*\w){2,}/g) ?? [];
  const paths = [...new Set(named)].filter(files.has).slice(0, 3);
  return (
    <>
      {paths.map((path) => (
        <button
          class="link path-link"
          data-testid="open-file"
          onClick={() => files.open(path)}
        >
          {`${words.open} ${path}`}
        </button>
      ))}
    </>
  );
}
