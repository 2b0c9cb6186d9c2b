import { expect, test } from 'vitest';
import { buildsOn } from './builds-on.ts';

test.each([
  ['agent-loop', []],
  ['permissions', ['shell-tool']],
  ['error-recovery', ['streaming', 'compaction']],
  // Its parent dropped these files, and it takes them up again.
  ['acp', ['http-service', 'process-bridge', 'sidecar']],
])('%s builds on %j', (id, earlier) => {
  expect(buildsOn(id).map((chapter) => chapter.id)).toEqual(earlier);
});
