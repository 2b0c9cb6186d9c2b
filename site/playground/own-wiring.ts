// Some scenarios need what only their chapter wires: a server, a second
// process, a tool of its own. The playground plays these on that wiring.
import { chapterFile, type Sources } from '#src/lab/bundle.ts';
import { LAYERS_FILE } from './props.ts';

export const INDEX_FILE = chapterFile('playground', 'chapters.ts');

/** The text of that file, for these chapters. */
export function indexOf(ids: string[]): string {
  return [
    ...ids.map(
      (id, i) => `import { scenario as s${i} } from '../${id}/scenario.ts';`,
    ),
    'export const scenarios = new Map([',
    ...ids.map((id, i) => `  ['${id}', s${i}],`),
    ']);\n',
  ].join('\n');
}

/** Every harness stacks its layers through this file, so the switches go here. */
const STACKER = 'runtime/core/layers.ts';

const SWITCHED = `
  import { layers } from '#${LAYERS_FILE}';
  import * as plain from './plain-layers.ts';
  export { aroundCall, tracedHistory } from './plain-layers.ts';

  const isOn = ([name]) => layers[name] !== false;
  const switched = (stack) => (core, given = {}) =>
    stack(core, Object.fromEntries(Object.entries(given).filter(isOn)));

  export const layeredAgent = switched(plain.layeredAgent);
  export const layeredModel = switched(plain.layeredModel);
  export const layeredTools = switched(plain.layeredTools);`;

/**
 * The code for one such run. The reader's `files` replace the chapter's own
 * copies, and the chapter's replace the playground's hidden `support`.
 */
export function onOwnWiring(
  id: string,
  chapter: Sources,
  { files, support }: { files: Sources; support: Sources },
): Sources {
  return {
    ...support,
    ...chapter,
    ...files,
    [INDEX_FILE]: indexOf([id]),
    [STACKER]: SWITCHED,
    'runtime/core/plain-layers.ts': files[STACKER] ?? '',
  };
}
