import { chapterFile } from '#src/lab/bundle.ts';

export const LAYERS_FILE = chapterFile('playground', 'layers.ts');
export const RUN_FILE = chapterFile('playground', 'run.ts');

export type Group = {
  title: string;
  isOrdered: boolean;
  /** What goes wrong without each layer, by its name. */
  harms: Record<string, string>;
};

export type Offer = {
  groups: Group[];
  chapters: {
    id: string;
    title: string;
    /** Where its code is, if its scenario does not fit the whole harness. */
    own?: { bundle: string; support: string };
  }[];
};
