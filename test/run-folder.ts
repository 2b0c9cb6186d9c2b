// Vitest's global setup: one folder for a whole run, which its workers share.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export default function setup(project) {
  const folder = mkdtempSync(join(tmpdir(), 'harness lab 课程-'));
  const remove = () => rmSync(folder, { recursive: true });
  project.provide('runFolder', folder);
  // In watch mode, nothing that was built from the old sources may stay.
  project.onTestsRerun(() => (remove(), void mkdirSync(folder)));
  return remove;
}
