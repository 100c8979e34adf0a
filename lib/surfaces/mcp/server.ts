import {
  type ListToolsResult,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { quote } from "../../core/json.ts";
import { isToolError } from "../../core/results/result.ts";
import type { Caller } from "../../core/tools/caller.ts";
import { callTool } from "../../core/tools/pipeline.ts";
import type { Runtime } from "../../core/tools/runtime.ts";
import type { Call } from "../../core/tools/tool.ts";
import { handleResources } from "./resources.ts";
import { toCallToolResult } from "./results.ts";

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

/**
 * An MCP server for one session or request, in any revision. It is the SDK's low-level class, which takes raw
 * JSON Schema and costs the same to make however many tools there are.
 */
export function createServer(runtime: Runtime, connection: Connection): Server {
  const { callerOf, track, onCancelled, onClose, workspace, canNotify = true } = connection;
  const changing = canNotify ? runtime.changes?.lists ?? [] : [];
  const { name, version = "0.0.0", instructions } = runtime.app;
  const server = new Server({ name, version }, {
    capabilities: {
      tools: {},
      resources: {},
      ...Object.fromEntries(changing.map((list) => [list, { listChanged: true }])),
    },
    instructions,
  });
  const unsubscribe = workspace === undefined ? undefined : runtime.changes?.subscribe(workspace, () => {
    for (const list of changing) server.notification({ method: `notifications/${list}/list_changed` }).catch(() => {});
  });
  server.onclose = () => {
    unsubscribe?.();
    onClose?.();
  };
  handleResources(server, runtime, callerOf);

  server.setRequestHandler("tools/list", async ({ params }, context) => {
    const page = await runtime.catalogue.listPage(callerOf(context), params?.cursor).catch((error) => {
      throw isToolError(error) ? new ProtocolError(ProtocolErrorCode.InvalidParams, error.message) : error;
    });
    return page as ListToolsResult;
  });

  server.setRequestHandler("tools/call", async ({ params }, context) => {
    const { signal, id } = context.mcpReq;
    const call = callTool(runtime, {
      name: params.name,
      arguments: params.arguments,
      caller: callerOf(context),
      signal,
      onProgress: progressReporter(context),
    });
    const outcome = await track(call);
    if (outcome.status === "cancelled") onCancelled?.(id);
    if (outcome.status !== "unknown" && outcome.status !== "denied") return toCallToolResult(outcome);
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool: ${quote(params.name)}`);
  });

  return server;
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
