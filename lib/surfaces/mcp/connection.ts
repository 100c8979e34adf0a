import type { ServerContext } from "@modelcontextprotocol/server";
import type { Caller } from "../../core/tools/caller.ts";
import type { Outcome } from "../../core/tools/outcome.ts";
import type { CallRequest } from "../../core/tools/pipeline.ts";
import type { Call } from "../../core/tools/tool.ts";

/** What a server knows of the session or the request that it is for. */
export interface Connection {
  callerOf(context: ServerContext): Caller;
  /** Wraps each call, so that a shutdown can wait for it. */
  track<T>(call: Promise<T>): Promise<T>;
  /** Whether the client can learn of changes. A 2025 client with no session cannot. */
  canNotify?: boolean;
  /** The workspace whose changes this server itself sends, for as long as it is open. */
  workspace?: string;
  onClose?(): void;
  /** Is told of each request that was cancelled, and so will never be answered. */
  onCancelled?(id: string | number): void;
}

/** Turns an MCP request into one for the pipeline, and has `run` take it. */
export async function runFor(
  { callerOf, track, onCancelled }: Connection,
  context: ServerContext,
  name: string,
  input: unknown,
  run: (request: CallRequest) => Promise<Outcome>,
): Promise<Outcome> {
  const { signal, id } = context.mcpReq;
  const request = { name, arguments: input, caller: callerOf(context), signal, onProgress: progressReporter(context) };
  const outcome = await track(run(request));
  if (outcome.status === "cancelled") onCancelled?.(id);
  return outcome;
}

function progressReporter({ mcpReq }: ServerContext): Call["progress"] | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return;
  return (progress, total, message) => {
    // A client that has gone cannot be told, and that is no failure of the tool.
    mcpReq.notify({ method: "notifications/progress", params: { progressToken, progress, total, message } }).catch(
      () => {},
    );
  };
}
