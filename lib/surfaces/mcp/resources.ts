import {
  ProtocolError,
  ProtocolErrorCode,
  ResourceNotFoundError,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { VIEW_MIME_TYPE } from "../../core/pages/views.ts";
import type { Caller } from "../../core/tools/caller.ts";
import { traceOf } from "../../core/tools/log.ts";
import type { Runtime } from "../../core/tools/runtime.ts";

/** Serves the views. Their `_meta` is on both the list and the content, as hosts differ in which they read. */
export function handleResources(
  server: Server,
  runtime: Runtime,
  callerOf: (context: ServerContext) => Caller,
): void {
  server.setRequestHandler("resources/list", (_, context) => ({
    resources: runtime.catalogue.listViews(callerOf(context)).map(({ source, uri, meta }) => ({
      uri,
      name: decodeURIComponent(source.uri.slice("ui://".length)),
      mimeType: VIEW_MIME_TYPE,
      _meta: meta,
    })),
  }));

  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));

  server.setRequestHandler("resources/read", async ({ params: { uri } }, context) => {
    const view = await runtime.catalogue.findView(uri, callerOf(context));
    if (!view) throw new ResourceNotFoundError(uri);
    const text = await view.source.html(view.meta).catch((error) => {
      runtime.log?.({ event: "error", message: `Cannot serve ${view.uri}: ${traceOf(error)}` });
      throw new ProtocolError(
        ProtocolErrorCode.InternalError,
        "The view cannot be built. The server's log has the details.",
      );
    });
    return { contents: [{ uri, mimeType: VIEW_MIME_TYPE, text, _meta: view.meta }] };
  });
}
