// Faults that agents of this kind are known for. Each layer has its own test of
// them; these hold with all layers on, as a user meets them.
import { expect, test } from 'vitest';
import { agentWorld, doing, sh, write } from './agent-world.ts';
import { playWhole, use } from './whole-world.ts';

test('a reply that stops inside write_file’s content writes nothing', async () => {
  const world = await agentWorld({ 'work/notes.md': 'Kept.' });
  for (const flags of [[], ['--no-stream']]) {
    world.server.vendor.faults.push('token-limit');
    const prompt = doing(write('notes.md', 'A long text. '.repeat(20)));
    await world.play(prompt, ['--yes', ...flags]);
    expect(world.read('work/notes.md')).toBe('Kept.');
    expect(JSON.stringify(world.requests().at(-1))).toContain('token limit');
  }
});

test('a command that exits with 1 is a failure to the model and to the person', async () => {
  const world = await agentWorld();
  const { err } = await world.run(['-p', doing(sh('false')), '--yes']);
  expect(err).toContain('[failed] Exit code 1.');
  expect(world.requests().at(-1).messages.at(-1).content).toMatchObject([
    { is_error: true, content: expect.stringContaining('Exit code 1.') },
  ]);
});

test('a file list is still there after the conversation is compacted', async () => {
  const long = (name) => [`/work/${name}`, `${name} says this.\n`.repeat(250)];
  const names = Array.from({ length: 12 }, (_, i) => `${i}.txt`);
  const files = Object.fromEntries([...names, 'zebra.md'].map(long));
  const reads = names.map((path) => use('read_file', { path }));
  const { requests, outcome } = await playWhole([...reads, use('list_files')], {
    files,
    options: { contextTokens: 8000 },
  });
  expect(outcome.status).toBe('answered');
  const sent = JSON.stringify(requests.at(-1).messages);
  expect(sent).not.toContain('\\n2.txt says this.');
  expect(sent).toContain('zebra.md');
});
