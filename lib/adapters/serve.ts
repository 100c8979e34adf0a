import { ToolfaceError } from "../core/errors.ts";
import { type LoadedApp, runtimeOf } from "../core/tools/runtime.ts";
import { createMcpHandler, type McpHandlerOptions } from "../surfaces/mcp/http.ts";
import { isLoopback } from "../surfaces/origins.ts";
import { authorityOf, type Handler, listen } from "./listen.ts";

/** Options for {@link serve}. */
export interface ServeOptions extends McpHandlerOptions {
  /** Default: 8787. With 0, any free port. */
  port?: number;
  /** The address to listen on. Default: 127.0.0.1. */
  host?: string;
}

/** A server that is listening. */
export interface HttpServer {
  /** The MCP endpoint. */
  readonly url: string;
  /** Stops listening, and lets running calls finish. */
  close(): Promise<void>;
}

/**
 * Serves an app over MCP's Streamable HTTP, at `/mcp`.
 *
 * @example
 * ```ts
 * import { defineApp } from "@toolface/core";
 * import { loadApp, serve } from "@toolface/core/node";
 *
 * const server = await serve(await loadApp(defineApp({ name: "shop" })), { port: 0 });
 * await server.close();
 * ```
 */
export async function serve(app: LoadedApp, options: ServeOptions = {}): Promise<HttpServer> {
  const { port = 8787, host = "127.0.0.1", allowedHosts = [] } = options;
  const { registry, authenticate } = runtimeOf(app).app;
  if (registry && !authenticate && !isLoopback(host)) {
    const reason = "with no authentication, anyone who reaches it could register code that your users' hosts would run";
    throw new ToolfaceError(
      "unprotected_registry",
      `A registry cannot listen on ${host}: ${reason}. Give the app "authenticate", or listen on 127.0.0.1.`,
    );
  }
  const mcp = createMcpHandler(app, { ...options, allowedHosts: [...allowedHosts, authorityOf(host)] });
  const route: Handler = (request) =>
    /^(?:\/\.well-known\/oauth-protected-resource(?:\/.*)?|\/mcp\/?)$/.test(new URL(request.url).pathname)
      ? mcp(request)
      : new Response("Not found. MCP is at /mcp.\n", { status: 404 });
  const listener = await listen(route, host, port);
  let closing: Promise<void> | undefined;
  return { url: `${listener.origin}/mcp`, close: () => (closing ??= listener.stop(mcp.close)) };
}
