import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { Listen } from "./http.ts";

export const listenOnNode: Listen = async (handler, host, port) => {
  const server = createServer(getRequestListener(handler, { overrideGlobalObjects: false }));
  await once(server.listen(port, host), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    async stop() {
      // A connection that is busy now is kept alive after its answer, and would hold the server open.
      const sweeper = setInterval(() => server.closeIdleConnections(), 20);
      await once(server.close(), "close");
      clearInterval(sweeper);
    },
    disconnect: () => server.closeAllConnections(),
  };
};
