// A call's way through the layers, read off a trace.
import type { Event, Thrown, ToolCall } from '#runtime/core/types.ts';
import { callKey, pathOf } from './origin.ts';

/** One layer on a call's way, and what it did with the call. */
type Visit = {
  name: string;
  /** `answered` is the innermost, if it returned; `caught` ended a throw. */
  did: 'passed' | 'answered' | 'threw' | 'caught' | 'changed' | 'waiting';
  /** What it emitted on the way. */
  said: Event[];
};

type Leave = { gave?: unknown; threw?: Thrown };

/** The way of the call that the event at `at` belongs to, outermost first. */
export function wayOf(
  events: Event[],
  at: number,
): { call: ToolCall; stops: Visit[] } | undefined {
  const key = callKey(events[at]);
  const start = events.findLastIndex(
    (event, i) =>
      i <= at && event.type === 'tool.call' && callKey(event) === key,
  );
  if (events[at]?.callId === undefined || start < 0) return undefined;

  const visits = new Map<string, { said: Event[]; leave?: Leave }>();
  for (const event of events.slice(start + 1)) {
    if (callKey(event) !== key) continue;
    if (event.type === 'tool.result') break;
    const name = pathOf(event).at(-1) ?? '';
    if (event.type === 'layer.enter') visits.set(name, { said: [] });
    else if (event.type === 'layer.leave')
      Object.assign(visits.get(name) ?? {}, { leave: event });
    else visits.get(name)?.said.push(event);
  }
  const all = [...visits];
  const stops = all.map(([name, { said, leave }], i): Visit => {
    const inner = all[i + 1]?.[1];
    return { name, said, did: deed(leave, inner && (inner.leave ?? {})) };
  });
  return { call: events[start]?.call as ToolCall, stops };
}

function deed(own: Leave | undefined, inner: Leave | undefined): Visit['did'] {
  if (!own) return 'waiting';
  if (own.threw) return inner?.threw ? 'passed' : 'threw';
  if (!inner) return 'answered';
  if (inner.threw) return 'caught';
  return JSON.stringify(own.gave) === JSON.stringify(inner.gave)
    ? 'passed'
    : 'changed';
}

/**
 * The names that are on the stack at an event, outermost first. Inside the
 * toolbox the last is the tool's; at a result, it is the one that answered.
 */
export function stackAt(events: Event[], at: number): string[] {
  const event = events[at];
  const path = pathOf(event);
  const way = wayOf(events, at);
  if (!way) return path;
  const below =
    event?.type === 'tool.result' ? way.stops.map(({ name }) => name) : [];
  const stack = [...path, ...below];
  const tool: unknown = way.call?.name;
  const isInTool = stack.at(-1) === 'toolbox' && typeof tool === 'string';
  return isInTool ? [...stack, tool] : stack;
}

/** Bugs that a layer turned into results, which would else go unseen. */
export function caughtThrows(events: Event[]): Thrown[] {
  const open = new Map<unknown, Thrown>();
  const caught: Thrown[] = [];
  for (const event of events) {
    const { type, threw, result } = event;
    if (!threw && type !== 'tool.call' && type !== 'tool.result') continue;
    const key = callKey(event);
    if (type === 'tool.call') open.delete(key);
    if (threw && !open.has(key)) open.set(key, threw as Thrown);
    if (type !== 'tool.result') continue;
    const thrown = open.get(key);
    const isFailure =
      (result as { error?: string } | undefined)?.error === 'failed';
    if (thrown && isFailure && thrown.name !== 'ToolError') caught.push(thrown);
    open.delete(key);
  }
  return caught;
}
