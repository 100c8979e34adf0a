/** JSON-RPC with the parent window. The official bridge would be most of a page's weight. */

interface Message {
  jsonrpc: "2.0";
  id?: number | string;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { code: number; message: string };
}

export interface Bridge {
  request<Result>(method: string, params: unknown): Promise<Result>;
  notify(method: string, params?: unknown): void;
}

/** What to do with each of the host's requests and notifications. */
export type Handlers = Record<string, (params: never) => unknown>;

const METHOD_NOT_FOUND = -32601;

export function openBridge(handlers: Handlers): Bridge {
  const pending = new Map<unknown, (answer: Message) => void>();
  let lastId = 0;
  // The host's origin is not known to a sandboxed frame.
  const send = (message: Omit<Message, "jsonrpc">): void => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");

  addEventListener("message", async ({ source, data }: MessageEvent<Message>) => {
    if (source !== parent || data?.jsonrpc !== "2.0") return;
    const { id, method } = data;
    if (method === undefined) {
      pending.get(id)?.(data);
      pending.delete(id);
    } else if (Object.hasOwn(handlers, method)) {
      await handlers[method]((data.params ?? {}) as never);
      if (id !== undefined) send({ id, result: {} });
    } else if (id !== undefined) {
      send({ id, error: { code: METHOD_NOT_FOUND, message: "Method not found" } });
    }
  });

  return {
    notify: (method, params = {}) => send({ method, params }),
    request: (method, params) =>
      new Promise((resolve, reject) => {
        // As JSON, since `postMessage` would pass on what the protocol cannot carry, such as `undefined`.
        send({ id: ++lastId, method, params: JSON.parse(JSON.stringify(params)) });
        pending.set(
          lastId,
          ({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result as never)),
        );
      }),
  };
}
