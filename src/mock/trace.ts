import type { Event } from '#runtime/core/types.ts';
import type { Observer } from './stage.ts';
import type { Change } from './tree.ts';

/** A change, and how many events came before it. */
type Stamped = Change & { step: number };

/** The whole record of what happened on a stage. */
export type Trace = { events: Event[]; changes: Stamped[] };

/** The reader's code can emit anything; a trace holds objects with a `type`. */
export function asEvent(json: unknown): Event {
  const event = json as Event | null;
  if (typeof event?.type === 'string') return event;
  return { type: 'unknown', value: json };
}

/** An observer that keeps a copy of each event as it was when emitted. */
export function recorder(): Observer & { trace: Trace } {
  const trace: Trace = { events: [], changes: [] };
  return {
    trace,
    onEvent: (event) =>
      void trace.events.push(
        asEvent(JSON.parse(JSON.stringify(event ?? null))),
      ),
    onChange: (change) =>
      void trace.changes.push({ ...change, step: trace.events.length }),
  };
}
