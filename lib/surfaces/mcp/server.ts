import { type ListToolsResult, ProtocolError, ProtocolErrorCode, Server } from "@modelcontextprotocol/server";
import { isToolError } from "../../core/results/result.ts";
import { callTool } from "../../core/tools/pipeline.ts";
import type { Runtime } from "../../core/tools/runtime.ts";
import { type Connection, runFor } from "./connection.ts";
import { handlePrompts } from "./prompts.ts";
import { handleResources } from "./resources.ts";
import { serverInfoOf, toCallToolResult, unknownToolMessage } from "./results.ts";

/**
 * An MCP server for one session or request, in any revision. It is the SDK's low-level class, which takes raw
 * JSON Schema and costs the same to make however many tools there are.
 */
export function createServer(runtime: Runtime, connection: Connection): Server {
  const { callerOf, onClose, workspace, canNotify = true } = connection;
  const changing = canNotify ? runtime.changes?.lists ?? [] : [];
  const server = new Server(serverInfoOf(runtime.app), {
    capabilities: {
      tools: {},
      resources: {},
      prompts: {},
      ...Object.fromEntries(changing.map((list) => [list, { listChanged: true }])),
    },
    instructions: runtime.app.instructions,
  });
  const unsubscribe = workspace === undefined ? undefined : runtime.changes?.subscribe(workspace, () => {
    for (const list of changing) server.notification({ method: `notifications/${list}/list_changed` }).catch(() => {});
  });
  server.onclose = () => {
    unsubscribe?.();
    onClose?.();
  };
  handleResources(server, runtime, connection);
  handlePrompts(server, runtime, connection);

  server.setRequestHandler("tools/list", async ({ params }, context) => {
    const page = await runtime.catalogue.listPage(callerOf(context), params?.cursor).catch((error) => {
      throw isToolError(error) ? new ProtocolError(ProtocolErrorCode.InvalidParams, error.message) : error;
    });
    return page as ListToolsResult;
  });

  server.setRequestHandler("tools/call", async ({ params }, context) => {
    const outcome = await runFor(
      connection,
      context,
      params.name,
      params.arguments,
      (request) => callTool(runtime, request),
    );
    const unknown = unknownToolMessage(outcome);
    if (unknown) throw new ProtocolError(ProtocolErrorCode.InvalidParams, unknown);
    return toCallToolResult(outcome);
  });

  return server;
}
