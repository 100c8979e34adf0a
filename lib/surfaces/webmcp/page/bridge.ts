import { messageOf } from "../../../core/errors.ts";
import { boundText } from "../../../core/results/text.ts";
import type { PageContext } from "../../../core/tools/routes.ts";
import { type Backend, failed, type Invocation, type InvocationResult, type WebToolDescriptor } from "../contract.ts";
import { httpBackend } from "./http_backend.ts";
import { onNavigation, unlessAborted } from "./navigation.ts";
import { modelContext, offer, type Source } from "./registrations.ts";

/** Options for {@link connectWebMcp}. */
export interface WebMcpOptions {
  /** The path below which `manifest` and `invoke` are mounted, or a backend of your own. Default: "/webmcp". */
  backend?: string | Backend;
  /** Where the user is. It is asked at each use. `route` defaults to the page's path. */
  page?(): Partial<PageContext>;
  /** Is told of every call's result, the agent's and `call`'s alike, so that the page can show it. */
  onResult?(result: InvocationResult, invocation: Invocation): void;
  /** Takes failures to list or register tools. Default: `console.warn`. */
  onError?(error: Error): void;
  /** Bytes of a result that the agent reads. Default: 256 KiB. */
  maxBytes?: number;
}

/** The bridge between a page and its server's tools. */
export interface WebMcp {
  /** Without WebMCP, no tools are fetched or registered, and `call` still works. */
  readonly status: "connected" | "unsupported" | "disposed";
  /** Lists the tools again. Call it when `page` would answer differently, and after signing in or out. */
  refresh(): Promise<void>;
  /** Calls a tool the way that the agent does, as from a button. It never rejects. */
  call(
    name: string,
    input?: unknown,
    options?: { signal?: AbortSignal; idempotencyKey?: string },
  ): Promise<InvocationResult>;
  /** Removes the tools, and aborts the agent's calls. */
  dispose(): void;
}

/** These mean that the list of tools is out of date. */
const STALE_CODES = ["unknown", "unauthenticated", "forbidden"];

/**
 * Offers the browser's agent the tools that the signed-in user may use on this page, and follows navigation.
 *
 * @example
 * ```ts ignore
 * const tools = connectWebMcp({ page: () => ({ project: currentProject }) });
 * button.onclick = () => tools.call("add_task", { title: field.value });
 * ```
 */
export function connectWebMcp(options: WebMcpOptions = {}): WebMcp {
  const { backend: where = "/webmcp", onResult, onError = console.warn, maxBytes = 256 * 1024 } = options;
  const backend = typeof where === "string" ? httpBackend(where) : where;
  const life = new AbortController();
  /** Lasts as long as the user stays in one place. */
  let visit = new AbortController();
  let listing = new AbortController();
  let place: string | undefined;
  let tools: WebToolDescriptor[] = [];

  const currentPage = (): PageContext => ({ route: location.pathname, ...options.page?.() });
  const status =
    (): WebMcp["status"] => (life.signal.aborted ? "disposed" : modelContext() ? "connected" : "unsupported");
  const leave = (): void => {
    visit.abort();
    visit = new AbortController();
  };

  const call: WebMcp["call"] = async (
    name,
    input = {},
    { signal = new AbortController().signal, idempotencyKey } = {},
  ) => {
    // Not `randomUUID`, which pages on plain HTTP lack.
    if (!tools.some((tool) => tool.name === name && tool.annotations?.readOnlyHint)) {
      idempotencyKey ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
    }
    let result: InvocationResult;
    try {
      const invocation = { name, arguments: input, page: currentPage(), idempotencyKey };
      const cancelled = failed(
        "cancelled",
        "The call was cancelled, or its page was left. It may have done some of its work.",
      );
      result = await unlessAborted(backend.invoke(invocation, signal), signal, cancelled);
      if (result.ok) result = { ...result, text: boundText(result.text, maxBytes) };
      else result = failed(result.error.code, boundText(result.error.message, maxBytes));
      // Later, so that the answer is out before its tool is removed, and a failure there is not the call's.
      if (!result.ok && STALE_CODES.includes(result.error.code)) setTimeout(refresh);
      queueMicrotask(() => onResult?.(result, invocation));
    } catch (error) {
      result = failed("failed", messageOf(error));
    }
    return result;
  };

  const source: Source = {
    isServer: true,
    onError,
    run: (name, input, signal) => call(name, input, { signal: AbortSignal.any([signal, visit.signal]) }),
  };

  async function refresh(): Promise<void> {
    if (status() !== "connected") return;
    listing.abort();
    const { signal } = listing = new AbortController();
    let listed: WebToolDescriptor[] = [];
    try {
      const page = currentPage();
      // Another selection is still the same place.
      const here = JSON.stringify([page.route, page.workspace, page.project]);
      if (here !== place) leave();
      place = here;
      listed = [...(await backend.manifest(page, signal)).tools];
    } catch (error) {
      if (!signal.aborted) onError(error as Error);
    }
    if (!signal.aborted) await offer(source, tools = listed);
  }

  if (status() === "connected") {
    const { signal } = life;
    onNavigation(refresh, signal);
    addEventListener("pagehide", leave, { signal });
    // The user may have signed out in another tab, or while this page was in the back-forward cache.
    document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });
    // After this turn, so that `page` may use the value that is returned.
    queueMicrotask(refresh);
  }

  return {
    get status() {
      return status();
    },
    refresh,
    call,
    dispose() {
      for (const controller of [life, listing, visit]) controller.abort();
      void offer(source, []);
    },
  };
}
