import { messageOf } from "../../../core/errors.ts";
import { boundText } from "../../../core/results/text.ts";
import type { PageContext } from "../../../core/tools/routes.ts";
import { type Backend, failed, type Invocation, type InvocationResult, type WebToolDescriptor } from "../contract.ts";
import { httpBackend, ListingRefused } from "./http_backend.ts";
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
const CANCELLED = /* @__PURE__ */ failed(
  "cancelled",
  "The call was cancelled, or its page was left. It may have done some of its work.",
);
/** A failed listing is tried again after this long, and then after twice as long each time. */
const RETRY_MS = 1000;
const MAX_RETRIES = 5;

/** Another selection is still the same place. */
function placeOf({ route, workspace, project }: PageContext): string {
  return JSON.stringify([route, workspace, project]);
}

function bounded(result: InvocationResult, maxBytes: number): InvocationResult {
  return result.ok
    ? { ...result, text: boundText(result.text, maxBytes) }
    : failed(result.error.code, boundText(result.error.message, maxBytes));
}

/**
 * Offers the browser's agent the tools that the signed-in user may use on this page, and follows navigation.
 *
 * @example
 * ```ts
 * import { connectWebMcp } from "@toolface/core/webmcp";
 *
 * addEventListener("DOMContentLoaded", () => connectWebMcp({ page: () => ({ project: document.body.dataset.project }) }));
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
  /** The place that `tools` are for. */
  let listedPlace: string | undefined;
  let tools: WebToolDescriptor[] = [];
  let latestListing = Promise.resolve();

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
    if (!tools.some((tool) => tool.name === name && tool.annotations?.readOnlyHint)) {
      // Not `randomUUID`, which pages on plain HTTP lack.
      idempotencyKey ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
    }
    let invocation: Invocation | undefined;
    let result = CANCELLED;
    try {
      invocation = { name, arguments: input, page: currentPage(), idempotencyKey };
      if (!signal.aborted) result = await unlessAborted(backend.invoke(invocation, signal), signal, CANCELLED);
      result = bounded(result, maxBytes);
    } catch (error) {
      result = bounded(failed("failed", messageOf(error)), maxBytes);
    }
    // Later, so that the answer is out before its tool is removed, and a failure there is not the call's.
    if (!result.ok && STALE_CODES.includes(result.error.code)) setTimeout(refresh);
    queueMicrotask(() => invocation && onResult?.(result, invocation));
    return result;
  };

  const source: Source = {
    isServer: true,
    onError,
    async run(name, input, given) {
      if (placeOf(currentPage()) !== place) void refresh();
      const signal = AbortSignal.any([given, visit.signal]);
      // The tool is from the last page's list. If this page's lacks it, its removal aborts the call.
      while (listedPlace !== place && !signal.aborted) await unlessAborted(latestListing, signal, undefined);
      return call(name, input, { signal });
    },
  };

  const refresh = (): Promise<void> => (latestListing = list(0));

  async function list(retries: number): Promise<void> {
    if (status() !== "connected") return;
    listing.abort();
    const { signal } = listing = new AbortController();
    let listed: WebToolDescriptor[] = [];
    try {
      const page = currentPage();
      if (placeOf(page) !== place) leave();
      place = placeOf(page);
      listed = [...(await backend.manifest(page, signal)).tools];
    } catch (error) {
      if (signal.aborted) return;
      queueMicrotask(() => onError(error as Error));
      if (!(error instanceof ListingRefused)) {
        // An outage must not cancel the calls that are running.
        if (listedPlace === place) listed = tools;
        if (retries < MAX_RETRIES) {
          setTimeout(() => signal.aborted || (latestListing = list(retries + 1)), RETRY_MS << retries);
        }
      }
    }
    if (signal.aborted) return;
    listedPlace = place;
    await offer(source, tools = listed);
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
