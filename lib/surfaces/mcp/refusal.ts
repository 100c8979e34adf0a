/** JSON-RPC's code for an error of the server's own. */
const SERVER_ERROR = -32000;

/** An HTTP error whose body MCP clients can read. */
export function refusal(
  status: number,
  message: string,
  options: { code?: number; headers?: HeadersInit } = {},
): Response {
  const { code = SERVER_ERROR, headers } = options;
  return Response.json({ jsonrpc: "2.0", id: null, error: { code, message } }, { status, headers });
}
