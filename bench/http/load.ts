/** Makes load on bare sockets. An HTTP client would cost more than the servers do. */
import { connect } from "node:net";

export type Revision = "2026-07-28" | "2025-11-25";

const CONNECTIONS = 16;
const CLIENT = { name: "bench", version: "1.0.0" };
const HEADERS = { "content-type": "application/json", "accept": "application/json, text/event-stream" };

/** The headers and the body of a request, as a client of `revision` sends it. */
export function requestFor(
  revision: Revision,
  method: string,
  params: { name?: string; [key: string]: unknown } = {},
): { headers: Record<string, string>; body(id: number): string } {
  const isModern = revision === "2026-07-28";
  const _meta = !isModern ? undefined : {
    "io.modelcontextprotocol/protocolVersion": revision,
    "io.modelcontextprotocol/clientInfo": CLIENT,
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  const routing = isModern && { "mcp-method": method, ...(params.name && { "mcp-name": params.name }) };
  const rest = JSON.stringify({ jsonrpc: "2.0", method, params: { ...params, _meta } }).slice(1);
  return { headers: { ...HEADERS, "mcp-protocol-version": revision, ...routing }, body: (id) => `{"id":${id},${rest}` };
}

async function sessionHeaders(url: URL): Promise<Record<string, string>> {
  const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: CLIENT };
  const { headers, body } = requestFor("2025-11-25", "initialize", params);
  const response = await fetch(url, { method: "POST", headers, body: body(0) });
  await response.text();
  const session = response.headers.get("mcp-session-id");
  return session ? { "mcp-session-id": session } : {};
}

function isWhole(response: string): boolean {
  const bodyStart = response.indexOf("\r\n\r\n") + 4;
  const length = /^content-length: (\d+)/im.exec(response)?.[1];
  return bodyStart > 3 && (length ? response.length - bodyStart >= Number(length) : response.endsWith("0\r\n\r\n"));
}

/** Makes `count` calls, in turn of each of the first ten tools, checks each answer, and gives the calls a second. */
export async function callsPerSecond(url: URL, revision: Revision, count: number): Promise<number> {
  const session = revision === "2025-11-25" ? await sessionHeaders(url) : {};
  const requests = Array.from({ length: 10 }, (_, index) => {
    const { headers, body } = requestFor(revision, "tools/call", {
      name: `greet_${index}`,
      arguments: { name: "you" },
    });
    const lines = Object.entries({ host: url.host, ...headers, ...session }).map((entry) => entry.join(": "));
    return { head: `POST ${url.pathname} HTTP/1.1\r\n${lines.join("\r\n")}`, body };
  });
  let sent = 0;
  const work = (): Promise<void> =>
    new Promise((resolve, reject) => {
      const socket = connect({ host: url.hostname, port: Number(url.port), noDelay: true }).setEncoding("latin1");
      let response = "";
      const next = (): void => {
        if (sent === count) return void socket.end(resolve);
        const { head, body } = requests[++sent % requests.length];
        const text = body(sent);
        response = "";
        socket.write(`${head}\r\ncontent-length: ${text.length}\r\n\r\n${text}`);
      };
      socket.on("connect", next).on("error", reject).on("data", (chunk) => {
        if (!isWhole(response += chunk)) return;
        if (response.includes('"structuredContent":{"message":"Hello, you!"}')) next();
        else reject(new Error(`A wrong answer:\n${response}`));
      });
    });
  const started = performance.now();
  await Promise.all(Array.from({ length: CONNECTIONS }, work));
  return count / ((performance.now() - started) / 1000);
}
