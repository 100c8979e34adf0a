import type { Handler, Listen } from "./http.ts";

// Declared here so that the npm build needs no Deno types.
declare const Deno: {
  serve(
    options: { hostname: string; port: number; signal: AbortSignal; onListen(): void },
    handler: Handler,
  ): { addr: { port: number }; shutdown(): Promise<void> };
};

export const listenOnDeno: Listen = (handler, hostname, port) => {
  const connections = new AbortController();
  const server = Deno.serve({ hostname, port, signal: connections.signal, onListen() {} }, handler);
  return { port: server.addr.port, stop: () => server.shutdown(), disconnect: () => connections.abort() };
};
