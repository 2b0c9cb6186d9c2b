import type { JSX } from 'preact';
import { placeAfter } from './focus/arrows.ts';

type Props<Id> = {
  label: string;
  tabs: { id: Id; name: string }[];
  chosen: Id;
  onChoose(id: Id): void;
};

/** One stop for Tab. The arrow keys choose among them. */
export function Tabs<Id extends string>(props: Props<Id>): JSX.Element {
  const { label, tabs, chosen, onChoose } = props;
  return (
    <div class="tabs" role="tablist" aria-label={label}>
      {tabs.map(({ id, name }, at) => (
        <button
          key={id}
          role="tab"
          data-testid={`tab-${id}`}
          aria-selected={id === chosen}
          tabIndex={id === chosen ? 0 : -1}
          onClick={() => onChoose(id)}
          onKeyDown={(event) => {
            const to = placeAfter(event, 'across', { at, count: tabs.length });
            if (to === undefined) return;
            const next = event.currentTarget.parentElement?.children[to];
            (next as HTMLElement).focus();
            (next as HTMLElement).click();
          }}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
