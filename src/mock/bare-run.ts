import type { Message, Run } from '#runtime/core/types.ts';

/** For calling a model outside any agent: it records and traces nothing. */
export function bareRun(
  id: string,
  signal: AbortSignal,
  messages: Message[] = [],
): Run {
  return { id, signal, history: { messages, async append() {} }, emit() {} };
}
