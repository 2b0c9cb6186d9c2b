import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { filesAfter } from '#src/lab/trace/moments.ts';
import { Inspector } from '../inspector/Inspector.tsx';
import type { FileLinks } from '../inspector/PathLinks.tsx';
import { useLab } from '../state/lab.ts';
import { wordsFor } from '../words.ts';

const useWords = wordsFor({
  en: {
    empty:
      'Press Run. Each request, reply, call and result will appear here, and any of them opens with a click.',
    failed: 'The run ended before its first step. The reason is below.',
    starter:
      'This is a run of the naive starter, not of the code in the editor.',
    variant:
      'This is a run of a wrong solution, not of the code in the editor.',
    from: { checks: 'From the check: ', panel: 'The run of: ' },
    back: { checks: 'Back to the checks', panel: 'Back' },
  },
  zh: {
    empty:
      '点“运行”。每次请求、回复、调用和结果都会出现在这里，点击任意一条可以展开。',
    failed: '运行在第一步之前就结束了，原因见下方。',
    starter: '这次运行的是有缺陷的初始代码，不是编辑器里的代码。',
    variant: '这次运行的是一种错误写法，不是编辑器里的代码。',
    from: { checks: '来自检查：', panel: '这次运行：' },
    back: { checks: '回到检查结果', panel: '返回' },
  },
});

export function TracePane(): JSX.Element {
  const lab = useLab();
  const words = useWords();
  const { view } = lab;
  const [opened, demo] = [view.opened.value, view.demo.value];
  const trace = lab.shownTrace.value;
  const tree = useMemo(
    () => filesAfter(trace),
    [trace.changes, trace.changes.length],
  );

  const files: FileLinks = {
    has: (path) => tree.get(path)?.kind === 'file',
    open(path) {
      view.show('files');
      view.runFile.value = path;
    },
    openAt(at) {
      view.show('files');
      view.filesStep.value = at;
    },
  };

  return (
    <>
      {opened ? (
        <p class="pane-note warning" data-testid="trace-source">
          <span>
            {words.from[opened.from] + opened.title.replaceAll('`', '')}
          </span>
          <button class="link" onClick={() => view.show(opened.from)}>
            {words.back[opened.from]}
          </button>
        </p>
      ) : (
        demo && (
          <p class="pane-note warning" data-testid="trace-source">
            {words[demo]}
          </p>
        )
      )}
      <Inspector
        events={trace.events}
        player={lab.player}
        diagram={lab.diagram.value}
        files={files}
        whenEmpty={
          <p class="empty">
            {lab.running.ending.value?.problem ? words.failed : words.empty}
          </p>
        }
      />
    </>
  );
}
