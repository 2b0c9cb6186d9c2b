import type { Host } from '../core/host.ts';
import { describeThrow } from '../core/thrown.ts';
import type { Agent, History, Layer, Run } from '../core/types.ts';
import type { Tool, Tools } from '../core/types.ts';
import type { Rule } from '../foundations/permissions.ts';
import { toolbox } from '../foundations/toolbox.ts';
import { approved } from './mcp-approvals.ts';
import { connection, type Connection, type Dial } from './mcp-connection.ts';
import { discover } from './mcp-tools.ts';

/** For any server's tool that no earlier rule has named. */
export const asksForMcp: Rule = {
  rule: 'mcp-tools',
  verdict: 'ask',
  reason: 'It runs on an MCP server, which may do anything.',
  matches: (action) => action.kind === 'use' && action.tool.startsWith('mcp__'),
};

export type McpLayers = {
  /** Opens the servers as a run starts, and closes them however it ends. */
  connected: Layer<Agent>;
  /** Adds their tools. It goes innermost, so that every gate is above it. */
  bridged: Layer<Tools>;
};

export function mcpServers(
  host: Pick<Host, 'files' | 'home' | 'ask' | 'clock'>,
  servers: Record<string, Dial>,
  limitMs?: number,
): McpLayers {
  // By history, which has one run at a time: sessions share no connection.
  const offered = new WeakMap<History, Tools>();

  /** A server that fails costs its own tools, and nothing else. */
  async function toolsOf(remote: Connection, run: Run): Promise<Tool[]> {
    const { server } = remote;
    try {
      await remote.open(run);
      return await approved(host, server, await discover(remote, run), run);
    } catch (error) {
      if (run.signal.aborted) return [];
      const { message } = describeThrow(error);
      run.emit({ type: 'mcp.failed', server, cause: message });
      return [];
    }
  }

  const connected: Layer<Agent> = (inner) => async (prompt, run) => {
    const remotes = Object.entries(servers).map(([server, dial]) =>
      connection(server, dial(), host.clock, limitMs),
    );
    try {
      const tools: Tool[] = [];
      // One by one, so that the person gets one question at a time.
      for (const remote of remotes) tools.push(...(await toolsOf(remote, run)));
      offered.set(run.history, toolbox(tools));
      return await inner(prompt, run);
    } finally {
      offered.delete(run.history);
      await Promise.allSettled(remotes.map((remote) => remote.close()));
    }
  };

  const bridged: Layer<Tools> = (inner) => ({
    specs: (run) => [
      ...inner.specs(run),
      ...(offered.get(run.history)?.specs(run) ?? []),
    ],
    call(call, run) {
      const remote = offered.get(run.history);
      const isRemote = remote?.specs(run).some((s) => s.name === call.name);
      return (remote && isRemote ? remote : inner).call(call, run);
    },
  });

  return { connected, bridged };
}
