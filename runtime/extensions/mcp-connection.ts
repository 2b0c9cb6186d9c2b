import { Client } from '@modelcontextprotocol/client';
import type * as Mcp from '@modelcontextprotocol/client';
import type { Clock } from '../core/host.ts';
import type { Args, Run } from '../core/types.ts';
import { failureOf, McpFailure } from './mcp-failure.ts';

/** Makes a new way to one server: a child's pipes, or HTTP. */
export type Dial = () => Mcp.Transport;

/** One server, for one run. Every method throws only `McpFailure`. */
export type Connection = {
  server: string;
  open(run: Run): Promise<void>;
  listPage(cursor: string | undefined, run: Run): Promise<Mcp.ListToolsResult>;
  callTool(name: string, args: Args, run: Run): Promise<Mcp.CallToolResult>;
  close(): Promise<void>;
};

export function connection(
  server: string,
  transport: Mcp.Transport,
  clock: Clock,
  limitMs = 30_000,
): Connection {
  const client = new Client(
    { name: 'harness-lab', version: '1.0.0' },
    // Asks which version the server speaks, so that older ones work too.
    { versionNegotiation: { mode: 'auto', probe: { timeoutMs: limitMs / 2 } } },
  );
  /** The requests that wait for an answer, oldest first. */
  const pending = new Map<AbortController, Run>();
  tap(transport, (direction, message) => {
    const run = [...pending.values()].at(-1);
    run?.emit({ type: `mcp.${direction}`, server, message });
  });
  // A broken frame has no id, so it could be the answer to any of them.
  transport.onerror = (error) => {
    const failure = failureOf(server, error);
    if (failure.fault === 'unreachable') return;
    for (const request of pending.keys()) request.abort(failure);
  };

  /** Ends with the answer, a failure, the time limit or a cancel. */
  async function bounded<T>(
    run: Run,
    send: (options: Mcp.RequestOptions) => Promise<T>,
  ): Promise<T> {
    const request = new AbortController();
    const deadline = clock.deadline(limitMs);
    const signal = AbortSignal.any([request.signal, run.signal]);
    deadline.signal.addEventListener('abort', () => {
      const detail = `No answer in ${limitMs} ms. It may still have acted.`;
      request.abort(new McpFailure(server, 'timeout', detail));
    });
    pending.set(request, run);
    try {
      signal.throwIfAborted();
      return await new Promise<T>((resolve, reject) => {
        signal.addEventListener('abort', () => reject(signal.reason));
        // The SDK has a timer of its own, which must not ring first.
        send({ signal, timeout: 2 * limitMs }).then(resolve, reject);
      });
    } catch (error) {
      throw failureOf(server, error);
    } finally {
      pending.delete(request);
      deadline.clear();
    }
  }

  return {
    server,
    open: (run) =>
      bounded(run, (options) => client.connect(transport, options)),
    async listPage(cursor, run) {
      if (!client.getServerCapabilities()?.tools) return { tools: [] };
      return bounded(run, (options) =>
        client.request({ method: 'tools/list', params: { cursor } }, options),
      );
    },
    callTool: (name, args, run) =>
      bounded(run, (options) =>
        client.callTool({ name, arguments: args }, options),
      ),
    close: () => transport.close(),
  };
}

/** Shows `see` each message that passes, once, and changes none. */
function tap(
  transport: Mcp.Transport,
  see: (direction: 'sent' | 'received', message: unknown) => void,
): void {
  const send = transport.send.bind(transport);
  transport.send = (message, options) => {
    see('sent', message);
    return send(message, options);
  };
  // The SDK swaps its handler as it connects, and a new one may call the old.
  const seen = new WeakSet<object>();
  let handler: Mcp.Transport['onmessage'];
  Object.defineProperty(transport, 'onmessage', {
    get: () => handler,
    set(next: typeof handler) {
      handler = (message, extra) => {
        if (!seen.has(message)) see('received', message);
        seen.add(message);
        next?.(message, extra);
      };
    },
  });
}
