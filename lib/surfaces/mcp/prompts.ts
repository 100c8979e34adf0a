import type { GetPromptResult, Server } from "@modelcontextprotocol/server";
import { getPrompt } from "../../core/context/requests.ts";
import type { Runtime } from "../../core/tools/runtime.ts";
import { type Connection, runFor } from "./connection.ts";
import { dataOf } from "./results.ts";

export function handlePrompts(server: Server, runtime: Runtime, connection: Connection): void {
  server.setRequestHandler("prompts/list", (_, context) => ({
    prompts: runtime.catalogue.listPrompts(connection.callerOf(context)).map(({ listing }) => listing),
  }));

  server.setRequestHandler("prompts/get", async ({ params: { name, arguments: input } }, context) => {
    const outcome = await runFor(connection, context, name, input, (request) => getPrompt(runtime, request));
    return { messages: dataOf(outcome) } as GetPromptResult;
  });
}
