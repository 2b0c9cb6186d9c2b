import type { Scenario } from '#src/mock/scenario.ts';

/** By chapter id. The site fills this in: see site/playground/own-wiring.ts. */
export const scenarios = new Map<string, Scenario>();
