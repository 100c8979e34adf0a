import { readRequestBody } from "@modelcontextprotocol/server";

/** How bodies are read and written. A server that knows its own requests can do both without streams. */
export interface Bodies {
  /** A request's text, or nothing if it is over `maxBytes`. */
  read(request: Request, maxBytes: number): Promise<string | undefined>;
  json(value: unknown): Response;
}

export const STANDARD_BODIES: Bodies = {
  async read(request, maxBytes) {
    const body = await readRequestBody(request, maxBytes);
    return body.tooLarge ? undefined : body.text;
  },
  json: (value) => Response.json(value),
};
