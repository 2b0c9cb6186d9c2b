import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { store } from '../store.ts';
import { Icon } from './Icon.tsx';
import { useLab } from './state/lab.ts';
import {
  downloadProject,
  downloadWork,
  share,
  uploadWork,
} from './state/sharing.ts';
import { wordsFor } from './words.ts';

const useWords = wordsFor({
  en: {
    more: 'More',
    share: 'Copy a share link',
    zip: 'Download as a project (zip)',
    export: 'Export all my work',
    import: 'Import work…',
    undo: 'Undo the last reset or replacement',
    plain: 'Use a plain text editor',
    full: 'Use the full editor',
  },
  zh: {
    more: '更多',
    share: '复制分享链接',
    zip: '下载为项目（zip）',
    export: '导出全部进度',
    import: '导入进度…',
    undo: '撤销上一次重置或替换',
    plain: '改用纯文本编辑器',
    full: '改用完整编辑器',
  },
});

export function Menu(): JSX.Element {
  const lab = useLab();
  const words = useWords();
  const picker = useRef<HTMLInputElement>(null);
  const isPlain = lab.isPlainEditor.value;

  function switchEditor(): void {
    store.set('prefs/editor', isPlain ? null : 'plain');
    lab.isPlainEditor.value = !isPlain;
  }

  return (
    <>
      <button
        class="button quiet"
        data-testid="more"
        popovertarget="lab-menu"
        aria-label={words.more}
        title={words.more}
      >
        <Icon name="more" />
      </button>
      <div
        id="lab-menu"
        class="menu"
        popover="auto"
        onClick={(event) => event.currentTarget.hidePopover()}
        onFocusOut={({ currentTarget: menu, relatedTarget }) => {
          // Left open, it would cover what Tab has moved on to.
          const next = relatedTarget as Element | null;
          if (next && !next.closest('.menu, [popovertarget]'))
            menu.hidePopover();
        }}
      >
        <button data-testid="share" onClick={() => share(lab)}>
          {words.share}
        </button>
        <button data-testid="download" onClick={() => downloadProject(lab)}>
          {words.zip}
        </button>
        <button data-testid="export" onClick={downloadWork}>
          {words.export}
        </button>
        <button data-testid="import" onClick={() => picker.current?.click()}>
          {words.import}
        </button>
        <button
          data-testid="undo"
          disabled={!lab.editing.canUndo.value}
          onClick={lab.undo}
        >
          {words.undo}
        </button>
        <button data-testid="switch-editor" onClick={switchEditor}>
          {isPlain ? words.full : words.plain}
        </button>
      </div>
      <input
        ref={picker}
        type="file"
        accept=".json,application/json"
        data-testid="import-file"
        hidden
        onChange={({ currentTarget: input }) => {
          const [file] = input.files ?? [];
          if (file)
            void uploadWork(lab, file).finally(() => (input.value = ''));
        }}
      />
    </>
  );
}
