/** The SDK's own server, as its guide shows it: `createMcpHandler` with a new `McpServer` for each request. */
import process from "node:process";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";

// Made once, which is kinder to the SDK than its examples are.
const inputSchema = z.object({ name: z.string(), times: z.number().int().optional() });

const handler = createMcpHandler(() => {
  const server = new McpServer({ name: "baseline", version: "1.0.0" });
  for (let index = 0; index < Number(process.env.TOOLS); index++) {
    server.registerTool(`greet_${index}`, { description: "Greet someone.", inputSchema }, ({ name }) => {
      const data = { message: `Hello, ${name}!` };
      return { content: [{ type: "text", text: JSON.stringify(data) }], structuredContent: data };
    });
  }
  return server;
});

const settings = { hostname: "127.0.0.1", port: 0 };
const announce = ({ port }: { port: number }): void => console.log(`Serving at http://127.0.0.1:${port}/mcp`);
const fetch = (request: Request): Promise<Response> => handler.fetch(request);
if (process.versions.deno) Deno.serve({ ...settings, onListen: announce }, fetch);
else (await import("@hono/node-server")).serve({ ...settings, fetch }, announce);
