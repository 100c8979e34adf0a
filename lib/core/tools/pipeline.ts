/**
 * The one way that a call takes, on every surface:
 *
 *     authorize → bind → validate → run → check the output → render → bound → log
 */
import {
  describeType,
  formatPath,
  isObject,
  type Json,
  type JsonObject,
  nestsDeeperThan,
  quote,
  setOwn,
} from "../json.ts";
import { type Limits, overLimit } from "../limits.ts";
import { boundResult } from "../results/bound.ts";
import { describeProblems } from "../schema/explain.ts";
import { HIDDEN } from "../schema/redact.ts";
import { mapValues } from "../schema/subschemas.ts";
import { head } from "../text.ts";
import { toJson } from "../to_json.ts";
import type { Caller } from "./caller.ts";
import { type RunningCall, withDeadline } from "./deadline.ts";
import { dress } from "./dressing.ts";
import { traceOf } from "./log.ts";
import { MAX_NAME_LENGTH } from "./names.ts";
import { drawInput, failure, failureFrom, type Outcome, presentResult } from "./outcome.ts";
import type { PageContext } from "./routes.ts";
import type { Runtime } from "./runtime.ts";
import type { ServedTool } from "./served_tool.ts";
import type { Call } from "./tool.ts";

export interface CallRequest {
  name: string;
  /** Parsed JSON. The handler may be given it without a copy. */
  arguments?: unknown;
  caller: Caller;
  /** Set for a call from a web page. */
  page?: PageContext;
  idempotencyKey?: string;
  /** Set if a resource or a prompt is asked for, and not a tool. */
  event?: "read" | "prompt";
  signal?: AbortSignal;
  onProgress?: Call["progress"];
}

const LOGGED_ARGUMENT_BYTES = 512;

/** Never throws: every failure is an outcome. */
export async function callTool(runtime: Runtime, request: CallRequest): Promise<Outcome> {
  const started = performance.now();
  const { name, caller, page } = request;
  const tool = await runtime.catalogue.find(name, caller, page).catch((error) =>
    failureFrom(name, error, runtime.limits)
  );
  return await callServed(runtime, tool, request, started);
}

/** The pipeline after `authorize`, which found `tool` or else says why not. */
export async function callServed(
  runtime: Runtime,
  tool: ServedTool | "unknown" | "denied" | Outcome,
  request: CallRequest,
  started: number = performance.now(),
): Promise<Outcome> {
  const { log, dressing } = runtime;
  const { name, caller, page } = request;
  const limits = page ? { ...runtime.limits, modelBytes: runtime.limits.webModelBytes } : runtime.limits;
  const args = request.arguments ?? {};
  const noun = request.event === "read" ? "resource" : request.event ?? "tool";
  let logged: Json | undefined;
  let outcome: Outcome;

  if (typeof tool === "string") {
    outcome = failure(
      tool,
      `Unknown ${noun}: ${quote(name)}`,
      limits,
      tool === "denied" ? "The caller is not allowed" : `No such ${noun}`,
    );
  } else if ("status" in tool) outcome = tool;
  else if (!isObject(args)) {
    outcome = failure("invalid", `The arguments must be an object, not ${describeType(args)}.`, limits);
  } else if (nestsDeeperThan(args, limits.depth)) {
    outcome = failure("invalid", `${overLimit("The arguments' nesting", "depth", limits)}.`, limits);
  } else {
    // Taken now, as the handler may change its input.
    logged = log && loggedArguments(tool, args);
    // Not on the tool's time. If it fails, the call is only slower.
    await runtime.beforeCall?.().catch((error) => log?.({ event: "error", message: traceOf(error) }));
    outcome = await withDeadline(
      tool,
      request,
      limits,
      async (call) => dress(await runTool(tool, args, call, limits), tool, dressing),
    );
  }

  log?.({
    event: request.event ?? "call",
    name: head(name, MAX_NAME_LENGTH),
    caller: caller.id,
    workspace: caller.workspace,
    arguments: logged,
    status: outcome.status,
    durationMs: Math.round((performance.now() - started) * 100) / 100,
    ...outcome.report,
  });
  return outcome;
}

export function loggedArguments({ definition, redact }: ServedTool, args: JsonObject): Json {
  const visible = redact({ ...args, ...mapValues(definition.bind ?? {}, () => HIDDEN) });
  return JSON.parse(boundResult(visible, { maxBytes: LOGGED_ARGUMENT_BYTES }).text);
}

/** The pipeline from `bind` to `bound`, for a caller who is authorized already. */
export async function runTool(tool: ServedTool, args: JsonObject, call: Call, limits: Limits): Promise<Outcome> {
  const { name, bind, run } = tool.definition;
  const given = bind ? { ...args } : args;
  const extra: Record<string, unknown> = {};
  for (const [argument, supply] of Object.entries(bind ?? {})) {
    delete given[argument];
    const value = await supply(call);
    if (value === undefined) continue;
    if (tool.undeclared.has(argument)) setOwn(extra, argument, value);
    else setOwn(given, argument, toJson(value, `The bound argument "${argument}"`));
  }

  const parsed = await tool.input.parse(given);
  if (parsed.problems) {
    const fields = parsed.problems.map(({ path }) => formatPath(path) || "(all)").join(", ");
    // The model neither sees nor sets bound arguments, so it could do nothing about this.
    if (parsed.problems.some(({ path }) => Object.hasOwn(bind ?? {}, path[0]))) {
      throw new TypeError(
        `"bind" gave a value that does not fit the input schema. The invalid arguments are: ${fields}`,
      );
    }
    // Some schema libraries quote the value in their messages, so the log gets only the names.
    return failure(
      "invalid",
      `Invalid arguments for ${name}:\n${describeProblems(parsed.problems)}`,
      limits,
      `Invalid arguments: ${fields}`,
    );
  }

  const input = tool.undeclared.size ? { ...parsed.value as object, ...extra } : parsed.value;
  if ((call as RunningCall).isOver) call.signal.throwIfAborted();
  return run
    ? presentResult(tool, await run.call(tool.definition, input as never, call), limits)
    : drawInput(tool, input, limits);
}
