import { requestTokens, tokensOf } from '../context/tokens.ts';
import { Stop } from '../core/stop.ts';
import type { History, Layer, Message, Model } from '../core/types.ts';
import type { Reply, Run } from '../core/types.ts';
import { tierOf } from './routed.ts';
import type { Tier } from './tiers.ts';

/** In dollars for a million tokens. */
export type Price = { input: number; cached: number; output: number };

/** `label` goes with every figure that is worked out from these prices. */
export type Prices = Record<Tier, Price> & { label: string };

/** Made up for the course. They are no vendor's: put in your own. */
export const EXAMPLE_PRICES: Prices = {
  label: 'example',
  small: { input: 0.2, cached: 0.02, output: 1 },
  medium: { input: 3, cached: 0.3, output: 15 },
  large: { input: 15, cached: 1.5, output: 75 },
};

export function costOf(usage: Reply['usage'], price: Price): number {
  const { inputTokens, outputTokens, cachedTokens = 0 } = usage;
  const millionths =
    (inputTokens - cachedTokens) * price.input +
    cachedTokens * price.cached +
    outputTokens * price.output;
  return Math.ceil(millionths) / 1e6;
}

/** One turn's bill. A turn can take several calls, as when it summarizes. */
type Bill = { usd: number };
type BilledRun = Run & { bill?: Bill };

export function metered(prices: Prices): Layer<Model> {
  return (inner) => async (request, run: BilledRun) => {
    const reply = await inner(request, run);
    // A server that reports no usage is not free, so estimate it.
    const usage = reply.usage.inputTokens
      ? reply.usage
      : {
          inputTokens: requestTokens(request),
          outputTokens: tokensOf([reply]),
        };
    const usd = costOf(usage, prices[tierOf(run)]);
    if (run.bill) run.bill.usd += usd;
    run.emit({ type: 'cost.metered', usd, prices: prices.label });
    return reply;
  };
}

export function spentIn({ messages }: History): number {
  return messages
    .filter((message) => message.role === 'assistant')
    .reduce((sum, { details }) => sum + (Number(details?.usd) || 0), 0);
}

/**
 * Starts no turn once the conversation has cost `limitUsd`. Each turn's bill
 * goes into its reply, so the total outlasts compaction and a restart.
 */
export function budgeted(limitUsd: number): Layer<Model> {
  // A turn that fails has no reply, so its bill stays open for the next turn.
  // The key is the conversation's first message.
  const open = new WeakMap<Message, Bill>();
  return (inner) => async (request, outer) => {
    const [first] = outer.history.messages;
    const bill = (first && open.get(first)) ?? { usd: 0 };
    const spent = spentIn(outer.history) + bill.usd;
    if (!(spent < limitUsd)) {
      const reason = `Spent $${spent.toFixed(4)} of $${limitUsd}.`;
      throw new Stop('over-budget', reason);
    }
    if (first) open.set(first, bill);
    const run: BilledRun = { ...outer, bill };
    const reply = await inner(request, run);
    if (first) open.delete(first);
    return { ...reply, details: { ...reply.details, usd: bill.usd } };
  };
}
