import { type Caller, LOCAL_CALLER, toCaller } from "../core/tools/caller.ts";
import type { Runtime } from "../core/tools/runtime.ts";

/** Who sent `request`, or nothing if the app does not know them. */
export async function authenticate({ app }: Runtime, request: Request): Promise<Caller | undefined> {
  if (!app.authenticate) return LOCAL_CALLER;
  const caller = await app.authenticate(request);
  return caller ? toCaller(caller) : undefined;
}
