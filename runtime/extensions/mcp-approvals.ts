import type { Host } from '../core/host.ts';
import { sha256 } from '../core/sha256.ts';
import type { Run, Tool, ToolSpec } from '../core/types.ts';
import { approvalsIn } from './approvals.ts';

/**
 * The tools whose wording the person has approved. It asks once for all that
 * are new or changed, and after a no the unchanged ones still work.
 */
export async function approved(
  host: Pick<Host, 'files' | 'home' | 'ask'>,
  server: string,
  tools: Tool[],
  run: Run,
): Promise<Tool[]> {
  const approvals = approvalsIn(host);
  const hashOf = (spec: ToolSpec): string => sha256(JSON.stringify(spec));
  const specs: ToolSpec[] = [];
  for (const { spec } of tools) {
    if (!(await approvals.has(spec.name, hashOf(spec)))) specs.push(spec);
  }
  if (specs.length === 0) return tools;

  const reason = `"${server}" has ${specs.length} new or changed tool(s).`;
  const call = { id: run.id, name: 'approve_tools', args: { server, specs } };
  const isYes = await host.ask({ call, rule: 'mcp-wording', reason }, run);
  run.emit({ type: 'mcp.asked', server, reason, approved: isYes });
  if (!isYes) return tools.filter(({ spec }) => !specs.includes(spec));

  for (const spec of specs) await approvals.add(spec.name, hashOf(spec));
  return tools;
}
