// How things stood at one moment of a trace.
import type { Event, Message, Reply, Request } from '#runtime/core/types.ts';
import { historyAfter } from '#src/mock/history.ts';
import type { Trace } from '#src/mock/trace.ts';
import { treeAfter, type Tree } from '#src/mock/tree.ts';
import { agentOf } from './origin.ts';

/** The history once the first `count` events have happened. */
export function messagesAfter(
  events: Event[],
  count = events.length,
): Message[] {
  return events.slice(0, count).reduce(historyAfter, []);
}

/** The files once the first `count` events have happened. */
export function filesAfter({ changes }: Trace, count = Infinity): Tree {
  return treeAfter(changes.filter(({ step }) => step <= count));
}

/**
 * The position of the nearest request from `at`, looking one way; or -1. It
 * is the same agent's, or else that of an agent around it.
 */
export function requestNear(events: Event[], at: number, way: 1 | -1): number {
  const own = agentOf(events[at]);
  for (let i = at; i >= 0 && i < events.length; i += way) {
    if (events[i]?.type !== 'model.request') continue;
    if (agentOf(events[i]).every((id, depth) => id === own[depth])) return i;
  }
  return -1;
}

/** The tokens of the largest request, by the usage that its reply reports. */
export function largestRequest(events: Event[]): number {
  return events.reduce((most, { reply }) => {
    const tokens = (reply as Partial<Reply> | undefined)?.usage?.inputTokens;
    return typeof tokens === 'number' ? Math.max(most, tokens) : most;
  }, 0);
}

/** How many messages at the start of a request the one before also had. */
export function unchangedIn(request: Request, previous?: Request): number {
  const at = request.messages.findIndex(
    (message, i) =>
      JSON.stringify(message) !== JSON.stringify(previous?.messages[i]),
  );
  return at < 0 ? request.messages.length : at;
}
