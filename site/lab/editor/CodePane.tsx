import type { JSX } from 'preact';
import { fileName } from '../../file-name.ts';
import { OnDemand } from '../OnDemand.tsx';
import { useLab } from '../state/lab.ts';
import { wordsFor } from '../words.ts';
import { Hints } from './Hints.tsx';
import { SourceEditor } from './SourceEditor.tsx';

const useWords = wordsFor({
  en: {
    all: (n: number) => `All ${n} files`,
    code: 'Code',
    edited: 'edited',
    hints: 'Hints',
    solution: 'Solution',
  },
  zh: {
    all: (n: number) => `全部 ${n} 个文件`,
    code: '代码',
    edited: '已修改',
    hints: '提示',
    solution: '参考答案',
  },
});

const MAX_TABS = 3;

const folderOf = (path: string): string =>
  path.slice(0, path.lastIndexOf('/') + 1);

export function CodePane(): JSX.Element {
  const { editing, view, bundle } = useLab();
  const words = useWords();
  const paths = Object.keys(editing.files.value).sort();
  const open = view.source.value.path;
  const overlay = view.overlay.value;
  const tabs = [...new Set([...bundle.own.slice(0, MAX_TABS), open])];
  const isEdited = (path: string): boolean => path in editing.edits.value;

  const toggle = (name: 'hints' | 'solution'): JSX.Element => (
    <button
      class="button quiet"
      data-testid={name}
      aria-pressed={overlay === name}
      onClick={() => {
        view.overlay.value = overlay === name ? undefined : name;
        view.focus.value = 'code';
      }}
    >
      {words[name]}
    </button>
  );

  return (
    <div class="code-pane" role="group" aria-label={words.code} data-landing>
      <div class="file-bar">
        <div class="tabs">
          {tabs.map((path) => (
            <button
              key={path}
              title={path}
              aria-pressed={path === open}
              onClick={() => view.showSource(path)}
            >
              {fileName(path)}
              {isEdited(path) && (
                <span class="dot" role="img" aria-label={words.edited} />
              )}
            </button>
          ))}
        </div>
        <select
          data-testid="file-list"
          aria-label={words.all(paths.length)}
          value=""
          onChange={({ currentTarget }) => {
            view.showSource(currentTarget.value);
            currentTarget.value = '';
          }}
        >
          <option value="" hidden>
            {words.all(paths.length)}
          </option>
          {[...new Set(paths.map(folderOf))].map((folder) => (
            <optgroup label={folder}>
              {paths
                .filter((path) => folderOf(path) === folder)
                .map((path) => (
                  <option value={path}>
                    {fileName(path) +
                      (isEdited(path) ? ` (${words.edited})` : '')}
                  </option>
                ))}
            </optgroup>
          ))}
        </select>
        {editing.exercise.value && toggle('hints')}
        {editing.exercise.value && toggle('solution')}
      </div>
      {overlay === 'hints' && <Hints />}
      {overlay === 'solution' && (
        <OnDemand
          load={async () => (await import('./Solution.tsx')).Solution}
        />
      )}
      <SourceEditor />
    </div>
  );
}
