/** Makes load on bare sockets. An HTTP client would cost more than the servers do. */
import { connect } from "node:net";
import { requestFor, type Revision, sessionHeaders } from "../../tests/support/wire.ts";

const CONNECTIONS = 16;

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
