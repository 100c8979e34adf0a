/** Starts the window server on loopback. */
import { parseArgs } from "node:util";
import { createWindowServer } from "./routes.ts";

try {
  const { port } = parseArgs({ args: Deno.args, options: { port: { type: "string", default: "8089" } } }).values;
  if (!/^\d+$/.test(port) || Number(port) > 65535) throw new Error("--port takes a number from 0 to 65535.");
  Deno.serve({ hostname: "127.0.0.1", port: Number(port) }, createWindowServer());
} catch (error) {
  console.error(`The window server cannot start: ${(error as Error).message}`);
  Deno.exit(1);
}
