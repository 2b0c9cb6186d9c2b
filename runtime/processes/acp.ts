// The Agent Client Protocol, version 1, on the sidecar's JSON-RPC.
import type * as Acp from '@agentclientprotocol/sdk';
import type { Ask, Host, Stdio } from '../core/host.ts';
import type { Agent, Event, Message } from '../core/types.ts';
import { createSessions, type Sessions } from '../state/sessions.ts';
import { askEditor } from './acp-ask.ts';
import { ACP_CHANNELS, type Params } from './acp-channels.ts';
import { stopReasonOf, updatesOf } from './acp-updates.ts';
import { CallError } from './answers.ts';
import { createPeer, notifyOrLog } from './peer.ts';

const HELLO: Acp.InitializeResponse = {
  // Whatever was asked for. An editor that cannot speak it hangs up.
  protocolVersion: 1,
  agentCapabilities: { loadSession: true, sessionCapabilities: { list: {} } },
  authMethods: [],
};

/** The workspace for an editor's `cwd`, or `undefined` if it may not be one. */
export type Locate = (cwd: string) => string | undefined;

/** Gives the function that winds up, for when the editor has hung up. */
export function serveAcp(
  host: Host,
  stdio: Stdio,
  agentFor: (host: Host) => Agent | Sessions,
  locate: Locate = (cwd) => (cwd === host.workspace ? cwd : undefined),
): () => Promise<unknown> {
  const byWorkspace = new Map<string, Sessions>();
  const opened = new Map<string, Sessions>();
  const sessionOfRun = new Map<string, string>();
  let isTraced = false;

  const ask: Ask = (question, { id, signal }) =>
    askEditor(editor, sessionOfRun.get(id) ?? '', question, signal);

  function sessionsIn(cwd: string): Sessions {
    const workspace = locate(cwd);
    if (!workspace) {
      throw new CallError(
        'invalid-params',
        `This agent cannot work in ${cwd}.`,
      );
    }
    const there = { ...host, workspace, ask };
    const made = byWorkspace.get(workspace) ?? agentFor(there);
    const sessions = 'prompt' in made ? made : createSessions(there, made);
    byWorkspace.set(workspace, sessions);
    return sessions;
  }

  function show(sessionId: string, message: Message): void {
    for (const update of updatesOf(message)) {
      notify('session/update', { sessionId, update });
    }
  }

  function onEvent(sessionId: string, event: Event): void {
    if (isTraced) notify('_trace/event', { event });
    // An append inside a tool call is to that tool's own history.
    if (event.type !== 'history.append' || event.callId) return;
    const message = event.message as Message;
    // The editor has the prompt on its screen already.
    if (message.role !== 'user') show(sessionId, message);
  }

  const session = {
    async new({ cwd }: Params<'session/new'>): Promise<Acp.NewSessionResponse> {
      const sessions = sessionsIn(cwd);
      const sessionId = await sessions.create();
      opened.set(sessionId, sessions);
      return { sessionId };
    },
    async list({
      cwd,
    }: Params<'session/list'>): Promise<Acp.ListSessionsResponse> {
      const found = await sessionsIn(cwd ?? host.workspace).list();
      for (const problem of found.problems) stdio.log(`${problem}\n`);
      const sessions = found.sessions.map(
        ({ id, workspace, title, updatedAt }) => ({
          sessionId: id,
          cwd: workspace,
          title,
          updatedAt,
        }),
      );
      return { sessions };
    },
    async load({ sessionId, cwd }: Params<'session/load'>): Promise<object> {
      const sessions = sessionsIn(cwd);
      // All of it before the answer, which tells the editor that it is whole.
      for (const message of await sessions.resume(sessionId)) {
        show(sessionId, message);
      }
      opened.set(sessionId, sessions);
      return {};
    },
    async prompt({
      sessionId,
      prompt,
    }: Params<'session/prompt'>): Promise<Acp.PromptResponse> {
      const sessions = opened.get(sessionId);
      if (!sessions) {
        throw new CallError(
          'not-found',
          `Create or load "${sessionId}" first.`,
        );
      }
      const id = `run_${host.newId()}`;
      sessionOfRun.set(id, sessionId);
      const outcome = await sessions
        .prompt(
          sessionId,
          { role: 'user', text: prompt.join('\n') },
          { id, emit: (event) => onEvent(sessionId, event) },
        )
        .finally(() => sessionOfRun.delete(id));
      return { stopReason: stopReasonOf(outcome) };
    },
    cancel: ({ sessionId }: Params<'session/cancel'>) =>
      opened.get(sessionId)?.cancel(sessionId),
  };

  const editor = createPeer(stdio, {
    services: {
      initialize: () => HELLO,
      session,
      _trace: () => (isTraced = true),
    },
    channels: ACP_CHANNELS,
    clock: host.clock,
  });
  const notify = notifyOrLog(editor, stdio.log);
  return () => {
    for (const [id, sessions] of opened) void sessions.cancel(id);
    return editor.idle();
  };
}
