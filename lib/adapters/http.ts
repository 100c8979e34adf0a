import { messageOf, ToolfaceError } from "../core/errors.ts";
import type { LoadedApp } from "../core/tools/runtime.ts";
import { createMcpHandler, type McpHandlerOptions } from "../surfaces/mcp/http.ts";

/** Options for `serve`. */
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

export interface Listener {
  port: number;
  /** Stops accepting, and resolves when the open connections have ended. */
  stop(): Promise<void>;
  /** Ends them now. */
  disconnect(): void;
}

export type Handler = (request: Request) => Response | Promise<Response>;

/** The one thing that Deno and Node do differently. */
export type Listen = (handler: Handler, host: string, port: number) => Listener | Promise<Listener>;

/** How long clients get to read their last answers. */
const LINGER_MS = 2000;

export async function serveHttp(listen: Listen, app: LoadedApp, options: ServeOptions): Promise<HttpServer> {
  const { port = 8787, allowedHosts = [] } = options;
  const host = (options.host ?? "127.0.0.1").replace(/^\[(.*)\]$/, "$1");
  if (!Number.isInteger(port) || port < 0 || port > 65535) {
    throw new ToolfaceError("invalid_option", `Invalid port: ${port}. Give a number from 0 to 65535.`);
  }
  const authority = host.includes(":") ? `[${host}]` : host;
  const mcp = createMcpHandler(app, { ...options, allowedHosts: [...allowedHosts, authority] });
  const route: Handler = (request) =>
    /^\/mcp\/?$/.test(new URL(request.url).pathname)
      ? mcp(request)
      : new Response("Not found. MCP is at /mcp.\n", { status: 404 });

  let listener: Listener;
  try {
    listener = await listen(route, host, port);
  } catch (cause) {
    const isBusy = (cause as NodeJS.ErrnoException).code === "EADDRINUSE";
    const reason = isBusy ? "the port is in use. Stop what is using it, or choose another port." : messageOf(cause);
    throw new ToolfaceError(
      isBusy ? "port_in_use" : "cannot_listen",
      `Cannot listen on ${authority}:${port}: ${reason}`,
      { cause },
    );
  }

  async function close(): Promise<void> {
    const stopped = listener.stop();
    await mcp.close();
    const timer = setTimeout(listener.disconnect, LINGER_MS);
    await stopped;
    clearTimeout(timer);
  }

  let closing: Promise<void> | undefined;
  return { url: `http://${authority}:${listener.port}/mcp`, close: () => (closing ??= close()) };
}
