/** JSON-RPC's code for an error of the server's own. */
const SERVER_ERROR = -32000;

/** An HTTP error whose body MCP clients can read. */
export function refusal(
  status: number,
  message: string,
  options: { code?: number; id?: string | number; headers?: HeadersInit } = {},
): Response {
  const { code = SERVER_ERROR, id = null, headers } = options;
  return Response.json({ jsonrpc: "2.0", id, error: { code, message } }, { status, headers });
}
