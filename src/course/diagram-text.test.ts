import { expect, test } from 'vitest';
import { diagramText } from './diagram-text.ts';

const FLOW = `flowchart TB
  a["Rules<br>first match"] -->|ask| b{Person}
  a <--> c
  c ~~~ alone
  subgraph s [Sandbox]
    c
  end`;

test('a flowchart gives every box, arrow and label, and no invisible link', async () => {
  expect(await diagramText(FLOW, 'en')).toEqual([
    'Rules first match leads to Person (ask), c (and back)',
    'alone',
    'Sandbox holds c',
  ]);
  expect(await diagramText(FLOW, 'zh')).toContain(
    'Rules first match 指向 Person（ask）、c（双向）',
  );
});

test('a sequence keeps its order, its notes and its blocks', async () => {
  const source = `sequenceDiagram
    participant L as Loop
    L->>Model: request
    loop each call
      Model-->>L: call
    end
    Note over L,Model: done`;
  expect(await diagramText(source, 'en')).toEqual([
    'Loop to Model: request',
    'Repeated: each call',
    'Model to Loop: call',
    'End of: each call',
    'Note on Loop, Model: done',
  ]);
});

test('a kind that has no words is refused, with what to do', async () => {
  await expect(diagramText('timeline\n2020 : a', 'en')).rejects.toThrow(
    /Use one of those.*timeline/,
  );
});
