import { readRequestBody } from "@modelcontextprotocol/server";

/** A request's text, or nothing if it is over `maxBytes`. */
export async function readText(request: Request, maxBytes: number): Promise<string | undefined> {
  const body = await readRequestBody(request, maxBytes);
  return body.tooLarge ? undefined : body.text;
}
