import type { Outcome } from "../tools/outcome.ts";
import { type CallRequest, callServed } from "../tools/pipeline.ts";
import type { Runtime } from "../tools/runtime.ts";

/** `request.name` is the URI. A resource that `read` did not find is "ok", and has no data. */
export function readResource(runtime: Runtime, request: CallRequest): Promise<Outcome> {
  const found = runtime.catalogue.findResource(request.name, request.caller);
  return typeof found === "string"
    ? callServed(runtime, found, { ...request, event: "read" })
    : callServed(runtime, found.tool, {
      ...request,
      event: "read",
      name: found.listing.uri,
      arguments: found.variables,
    });
}

export function getPrompt(runtime: Runtime, request: CallRequest): Promise<Outcome> {
  return callServed(runtime, runtime.catalogue.findPrompt(request.name, request.caller), {
    ...request,
    event: "prompt",
  });
}
