import type { Check } from '#src/mock/check.ts';
import { admitChecks } from './admit-checks.ts';
import { exitChecks } from './exit-checks.ts';

export const checks: Check[] = [...exitChecks, ...admitChecks];
