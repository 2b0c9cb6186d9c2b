import type { JSX } from 'preact';
import { OnDemand } from '../OnDemand.tsx';
import { useLab } from '../state/lab.ts';
import { Checks } from './Checks.tsx';
import { Files } from './Files.tsx';
import { Panel } from './Panel.tsx';
import { Terminal } from './Terminal.tsx';
import { usePanel } from './usePanel.ts';

/** The tabs but the trace. Reading and a first run need none, so they come after. */
export function OtherPanes(): JSX.Element {
  const { view, chapter, running } = useLab();
  const panel = usePanel(chapter);
  const tab = view.tab.value;
  return (
    <>
      {tab === 'checks' && <Checks />}
      {tab === 'files' && <Files />}
      <Terminal
        isShown={tab === 'terminal'}
        conversation={running.conversation.value}
      />
      {tab === 'compare' && (
        <OnDemand load={async () => (await import('./Compare.tsx')).Compare} />
      )}
      {tab === 'panel' && panel && <Panel module={panel} />}
    </>
  );
}
