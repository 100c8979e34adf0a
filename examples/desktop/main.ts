/** Starts the terminal chat. */
import process from "node:process";
import { createInterface } from "node:readline";
import { loadApp } from "@toolface/core/deno";
import desktop from "./app.ts";
import { chat } from "./chat.ts";

// The SDK is large. In a variable, it is downloaded when the chat starts, and not when the example is type-checked.
const SDK = "npm:@anthropic-ai/claude-agent-sdk@0.3.358";
const { query } = await import(SDK);

/** Opens stdin only when it is read, so that no early line is lost. */
async function* typedLines(): AsyncGenerator<string> {
  yield* createInterface({ input: process.stdin });
}

// The log would be printed in the middle of replies.
const app = await loadApp({ ...desktop, log: false });
console.log("Say what to do with the desktop. Ctrl-D ends the chat.");
try {
  await chat<object, unknown>(query, app, {
    lines: typedLines(),
    write: (text) => process.stdout.write(text),
    // The agent gets the desktop's tools, and no shell or files.
    options: { tools: [], settingSources: [], systemPrompt: "You arrange a terminal desktop for the user. Be brief." },
    mcpServer: { type: "http", url: process.env.DESKTOP_MCP_URL || "http://127.0.0.1:8787/mcp" },
  });
} finally {
  await app.close();
}
