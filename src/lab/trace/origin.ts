// Which agent, and which of its calls, an event comes from.
import type { Event } from '#runtime/core/types.ts';

export function pathOf(event: Event | undefined): string[] {
  return stringsIn(event?.path);
}

/** How many tool calls enclose the agent that an event comes from. */
export function depthOf(event: Event | undefined): number {
  return pathOf(event)
    .slice(0, -1)
    .filter((name) => name === 'toolbox').length;
}

/** The ids of those calls, outermost first. They tell siblings apart. */
export function agentOf(event: Event | undefined): string[] {
  return callsAround(event).slice(0, depthOf(event));
}

/** Each agent numbers its own calls, so an id alone does not name one. */
export function callKey(event: Event | undefined): string {
  return JSON.stringify([depthOf(event), callsAround(event)]);
}

function callsAround(event: Event | undefined): string[] {
  return stringsIn([...stringsIn(event?.outerCalls), event?.callId]);
}

/** The reader's code can put anything in an event. */
function stringsIn(list: unknown): string[] {
  return Array.isArray(list) ? list.filter((s) => typeof s === 'string') : [];
}
