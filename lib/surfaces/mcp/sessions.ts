import {
  isInitializeRequest,
  type McpHandlerRequestOptions,
  type Server,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { type Limits, overLimit } from "../../core/limits.ts";
import type { Caller } from "../../core/tools/caller.ts";
import type { InFlight } from "../in_flight.ts";
import { refusal } from "./refusal.ts";
import type { Connection } from "./connection.ts";

interface Session {
  transport: WebStandardStreamableHTTPServerTransport;
  owner: Caller;
  lastUsed: number;
  running: number;
}

const SESSION_NOT_FOUND = -32001;
const LONGEST_SWEEP_INTERVAL_MS = 60_000;

/** The sessions of clients that speak a 2025 revision over HTTP. */
export class Sessions {
  readonly #sessions = new Map<string, Session>();
  readonly #limits: Limits;
  readonly #createServer: (hooks: Omit<Connection, "callerOf">) => Server;
  readonly #inFlight: InFlight;
  #sweeper?: ReturnType<typeof setInterval>;

  constructor(limits: Limits, inFlight: InFlight, createServer: (hooks: Omit<Connection, "callerOf">) => Server) {
    this.#limits = limits;
    this.#inFlight = inFlight;
    this.#createServer = createServer;
  }

  async handle(request: Request, caller: Caller, options: McpHandlerRequestOptions): Promise<Response> {
    const id = request.headers.get("mcp-session-id");
    if (id === null && isInitializeRequest(options.parsedBody)) return await this.#open(request, caller, options);
    if (id === null && request.method === "GET") {
      return refusal(405, "This is an MCP endpoint. Connect an MCP client to it.", { headers: { allow: "POST" } });
    }
    if (id === null) {
      return refusal(400, 'There is no session. Send "initialize" first, and then its Mcp-Session-Id header.');
    }
    const session = this.#sessions.get(id);
    // Someone else's session looks as if it did not exist.
    if (session?.owner.id !== caller.id || session.owner.workspace !== caller.workspace) {
      return refusal(404, "Session not found", { code: SESSION_NOT_FOUND });
    }
    session.lastUsed = performance.now();
    return await session.transport.handleRequest(request, options);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#sessions.values()].map(({ transport }) => transport.close()));
  }

  async #open(request: Request, owner: Caller, options: McpHandlerRequestOptions): Promise<Response> {
    if (this.#sessions.size >= this.#limits.sessions) {
      return refusal(503, `${overLimit("The number of open sessions", "sessions", this.#limits)}.`);
    }
    const id = crypto.randomUUID();
    const transport = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: () => id });
    const session: Session = { transport, owner, lastUsed: performance.now(), running: 0 };
    const server = this.#createServer({
      track: (call) => {
        session.running++;
        return this.#inFlight.track(call).finally(() => {
          session.running--;
          session.lastUsed = performance.now();
        });
      },
      workspace: owner.workspace,
      onClose: () => this.#forget(id),
      // The SDK would leave the request's stream open for as long as the session.
      onCancelled: (requestId) => transport.closeSSEStream(requestId),
    });
    this.#sessions.set(id, session);
    this.#sweeper ??= setInterval(() => this.#sweep(), Math.min(this.#limits.sessionIdleMs, LONGEST_SWEEP_INTERVAL_MS));
    await server.connect(transport);
    const response = await transport.handleRequest(request, options);
    if (!response.ok) await transport.close();
    return response;
  }

  #forget(id: string): void {
    this.#sessions.delete(id);
    if (this.#sessions.size > 0) return;
    clearInterval(this.#sweeper);
    this.#sweeper = undefined;
  }

  #sweep(): void {
    const oldest = performance.now() - this.#limits.sessionIdleMs;
    for (const { transport, lastUsed, running } of this.#sessions.values()) {
      if (running === 0 && lastUsed <= oldest) void transport.close();
    }
  }
}
