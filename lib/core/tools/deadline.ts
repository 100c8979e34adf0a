import type { Limits } from "../limits.ts";
import type { Caller } from "./caller.ts";
import { failure, failureFrom, type Outcome } from "./outcome.ts";
import type { CallRequest } from "./pipeline.ts";
import type { PageContext } from "./routes.ts";
import type { ServedTool } from "./served_tool.ts";
import type { Call } from "./tool.ts";

export class RunningCall implements Call {
  isOver = false;
  readonly caller: Caller;
  readonly page?: PageContext;
  readonly idempotencyKey?: string;
  readonly progress: Call["progress"];
  // Most handlers never ask for the signal, and making one is costly.
  #controller?: AbortController;

  constructor({ caller, page, idempotencyKey, onProgress }: CallRequest) {
    this.caller = caller;
    this.page = page;
    this.idempotencyKey = idempotencyKey;
    let last = -Infinity;
    // MCP wants progress to grow, and clients refuse what is not a number, such as 0 / 0.
    this.progress = (done, total, message) => {
      if (this.isOver || !Number.isFinite(done) || done <= last) return;
      onProgress?.(last = done, Number.isFinite(total) ? total : undefined, message);
    };
  }

  get signal(): AbortSignal {
    return (this.#controller ??= new AbortController()).signal;
  }

  abort(reason: unknown): void {
    (this.#controller ??= new AbortController()).abort(reason);
  }
}

/** Settles when `work` does, the caller cancels or the time is up, even if `work` never heeds its signal. */
export function withDeadline(
  tool: ServedTool,
  request: CallRequest,
  limits: Limits,
  work: (call: RunningCall) => Promise<Outcome>,
): Promise<Outcome> {
  return new Promise((resolve) => {
    const { name, signal } = request;
    const call = new RunningCall(request);
    const finish = (outcome: Outcome): void => {
      call.isOver = true;
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
      resolve(outcome);
    };
    const stop = (status: "timeout" | "cancelled", message: string): void => {
      finish(failure(status, message, limits));
      call.abort(new DOMException(message, status === "timeout" ? "TimeoutError" : "AbortError"));
    };
    const cancel = (): void => stop("cancelled", "The call was cancelled. It may have done some of its work.");
    const timer = setTimeout(() => {
      const limit = tool.definition.timeoutMs === undefined ? "callMs" : "timeoutMs";
      stop(
        "timeout",
        `${name} timed out after ${tool.timeoutMs} ms (the limit "${limit}"). It may have done some of its work.`,
      );
    }, tool.timeoutMs);

    if (signal?.aborted) return stop("cancelled", "The call was cancelled.");
    signal?.addEventListener("abort", cancel);
    work(call).then(finish, (error) => finish(failureFrom(name, error, limits)));
  });
}
