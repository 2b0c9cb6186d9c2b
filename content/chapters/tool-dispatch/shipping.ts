// What the checks of both exercises share: a tool, and a loop to call it from.
import type { Host } from '#runtime/core/host.ts';
import { layeredAgent, layeredModel } from '#runtime/core/layers.ts';
import type { Agent, Tools, ToolSpec } from '#runtime/core/types.ts';
import { ended } from '#runtime/foundations/ended.ts';
import { createAgent } from '#runtime/foundations/loop.ts';

export type Harness = (host: Host) => Agent;

export const ship: ToolSpec = {
  name: 'ship_parcel',
  description: 'A tool that belongs to the check.',
  parameters: {
    type: 'object',
    properties: {
      city: { type: 'string' },
      weight: { type: 'integer' },
      express: { type: 'boolean' },
    },
    required: ['city'],
  },
};

export function loopAround(tools: Tools): Harness {
  return (host) =>
    layeredAgent(createAgent({ model: layeredModel(host.model), tools }), {
      ended,
    });
}
