import { type GetPromptResult, ProtocolError, ProtocolErrorCode, type Server } from "@modelcontextprotocol/server";
import { quote } from "../../core/json.ts";
import { callServed } from "../../core/tools/pipeline.ts";
import type { Runtime } from "../../core/tools/runtime.ts";
import { type Connection, runFor } from "./connection.ts";
import { dataOf } from "./results.ts";

export function handlePrompts(server: Server, runtime: Runtime, connection: Connection): void {
  server.setRequestHandler("prompts/list", (_, context) => ({
    prompts: runtime.catalogue.listPrompts(connection.callerOf(context)).map(({ listing }) => listing),
  }));

  server.setRequestHandler("prompts/get", async ({ params: { name, arguments: input } }, context) => {
    const prompt = runtime.catalogue.listPrompts(connection.callerOf(context)).find(({ listing }) =>
      listing.name === name
    );
    if (!prompt) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown prompt: ${quote(name)}`);
    const outcome = await runFor(
      connection,
      context,
      name,
      input,
      (request) => callServed(runtime, prompt.tool, request),
    );
    return { description: prompt.listing.description, messages: dataOf(outcome) } as GetPromptResult;
  });
}
