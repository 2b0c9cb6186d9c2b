import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Event } from '#runtime/core/types.ts';
import { stackAt } from '#src/lab/trace/way.ts';
import type { SmallDiagram } from '../props.ts';

type Props = { diagram: SmallDiagram; events: Event[]; at: number };

/** Lights every wiring diagram on the page: this one, and the lesson's. */
export function LitDiagram({ diagram, events, at }: Props): JSX.Element {
  const event = events[at];
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const nodes = [
      ...document.querySelectorAll<SVGElement>('[data-wiring] .node'),
    ];
    const nodeOf = (name: string): string =>
      Object.keys(diagram.tools).find((node) =>
        diagram.tools[node]?.includes(name),
      ) ?? name;
    const stack = stackAt(events, at)
      .map(nodeOf)
      .filter((name) => nodes.some((node) => node.dataset.id === name));
    // A node that only wraps tools is in no trace, but the call goes through it.
    const wrapper = diagram.edges
      .find((edge) => edge.endsWith(` → ${stack.at(-1)}`))
      ?.split(' → ')[0];
    if (
      wrapper &&
      diagram.edges.includes(`${stack.at(-2)} → ${wrapper}`) &&
      !stack.includes(wrapper)
    )
      stack.splice(-1, 0, wrapper);
    const hasFailed = Boolean(
      (event?.result as { error?: string } | undefined)?.error,
    );
    for (const node of nodes) {
      const depth = stack.indexOf(node.dataset.id ?? '');
      if (depth < 0) continue;
      const isInnermost = depth === stack.length - 1;
      node.dataset.lit = isInnermost
        ? hasFailed
          ? 'failed'
          : 'active'
        : 'on-the-way';
    }
    if (box.current) centreInnermost(box.current);
    return () => nodes.forEach((node) => delete node.dataset.lit);
  }, [event]);

  return (
    <div
      ref={box}
      class="diagram lit-diagram"
      data-wiring
      data-testid="diagram"
      role="img"
      tabIndex={0}
      style={{ '--least-height': `${diagram.leastHeight}px` }}
      aria-label={diagram.edges.join(', ')}
      // Drawn at build time from the course's own source.
      dangerouslySetInnerHTML={{ __html: diagram.svg }}
    />
  );
}

function centreInnermost(box: HTMLElement): void {
  const node = box.querySelector('[data-lit=active], [data-lit=failed]');
  if (!node) return;
  const [inner, outer] = [
    node.getBoundingClientRect(),
    box.getBoundingClientRect(),
  ];
  box.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
}
