import type { Check } from '#src/mock/check.ts';
import { exitChecks } from './exit-checks.ts';
import { gateChecks } from './gate-checks.ts';

export const checks: Check[] = [...exitChecks, ...gateChecks];
