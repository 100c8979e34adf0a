/** The pipeline's last steps: check the output, render it, and bound it. */
import { ToolfaceError } from "../errors.ts";
import { isObject, type Json, type JsonObject } from "../json.ts";
import { type Limits, overLimit } from "../limits.ts";
import { shorten } from "../results/bound.ts";
import { boundContent } from "../results/bound_content.ts";
import { checkContent } from "../results/content.ts";
import { boundText } from "../results/text.ts";
import { type Content, isToolError, isToolResult, type ToolResult, wasNeverSent } from "../results/result.ts";
import { describeProblems } from "../schema/explain.ts";
import { fitsIn } from "../text.ts";
import { toJson, TOO_MANY_VALUES } from "../to_json.ts";
import { widgetToMarkdown } from "../widgets/markdown.ts";
import { renderValid, renderWidget, type WidgetRoot } from "../widgets/render.ts";
import { isRoot } from "../widgets/tree.ts";
import { type CallStatus, traceOf } from "./log.ts";
import type { ServedTool } from "./served_tool.ts";

/** What a call comes to, on any surface. */
export interface Outcome {
  status: CallStatus;
  /** What the model reads. Its text is within the budget. */
  content: Content[];
  /** The handler's data or, where there is no handler, the tree. Never cut. */
  data?: Json;
  /** The tree that draws a handler's data. */
  tree?: WidgetRoot;
  meta?: JsonObject;
  /** The tool's API refused the connection. */
  wasNeverSent?: boolean;
  /** What the log says of a failure. */
  report?: { error: string; errorId?: string };
}

/** The tree to draw: beside the data, or else the data itself. */
export function treeOf({ tree, data }: Outcome): WidgetRoot | undefined {
  return tree ?? (isRoot(data) ? data as WidgetRoot : undefined);
}

export function failure(status: CallStatus, message: string, limits: Limits, error = message): Outcome {
  return {
    status,
    content: [{ type: "text", text: boundText(message, limits.modelBytes) }],
    report: { error: boundText(error, 4096) },
  };
}

export function failureFrom(name: string, error: unknown, limits: Limits): Outcome {
  let trace = "Something was thrown that throws when it is read";
  try {
    if (isToolError(error)) return { ...failure("failed", error.message, limits), wasNeverSent: wasNeverSent(error) };
    trace = traceOf(error);
  } catch {
    // Whatever was thrown must not take the server down with it.
  }
  const errorId = Math.random().toString(36).slice(2, 10);
  const outcome = failure(
    "crashed",
    `${name} failed unexpectedly. The server's log has the details under the id ${errorId}.`,
    limits,
    trace,
  );
  return { ...outcome, report: { ...outcome.report!, errorId } };
}

/** The outcome of a tool that is only a template. */
export function drawInput({ widget, definition }: ServedTool, input: unknown, limits: Limits): Outcome {
  try {
    const isValidated = !definition.input && !definition.bind;
    const tree = isValidated ? renderValid(widget!, input as Json) : renderWidget(widget!, input);
    return bounded(
      { data: tree, content: widgetToMarkdown(tree) || `Showed the widget "${widget!.name}".` },
      undefined,
      limits,
    );
  } catch (error) {
    if (!(error instanceof ToolfaceError)) throw error;
    // The input led here, so the model may be able to mend it. It has no use for the server's paths.
    const reason = error.message.replace(`${widget!.file}, `, "");
    return failure(
      "failed",
      `Could not draw ${reason.startsWith("widget ") ? "" : "the widget: "}${reason}`,
      limits,
      error.message,
    );
  }
}

/** The outcome of a handler that returned. Throws if the handler broke its own contract. */
export async function presentResult(tool: ServedTool, returned: unknown, limits: Limits): Promise<Outcome> {
  const result: ToolResult = isToolResult(returned) ? returned : { data: returned };
  const copy = (
    value: unknown,
    subject: string,
  ): Json | undefined => (value === undefined ? undefined : toJson(value, subject, limits.resultBytes));
  try {
    let data = copy(result.data, "The handler's result");
    if (tool.output) {
      const parsed = await tool.output.parse(data ?? null);
      if (parsed.problems) {
        throw new ToolfaceError(
          "invalid_output",
          `The handler's result does not fit its output schema:\n${describeProblems(parsed.problems)}`,
        );
      }
      if (parsed.value !== data) data = copy(parsed.value, "The handler's result");
    }
    // An action that returns nothing, or only a line of text, leaves its widget as it is.
    const draws = !tool.isAction || isObject(data);
    const tree = draws && tool.widget ? renderWidget(tool.widget, data ?? {}) : undefined;
    const content = copy(result.content, "The result's content") ?? ((tree && widgetToMarkdown(tree)) || undefined);
    return bounded(
      { data, content, meta: copy(result.meta, "The result's meta") as JsonObject | undefined },
      tree,
      limits,
    );
  } catch (error) {
    if (error === TOO_MANY_VALUES) return tooLarge(limits);
    throw error;
  }
}

function tooLarge(limits: Limits): Outcome {
  return failure(
    "too_large",
    `The tool did run, but ${overLimit("its result", "resultBytes", limits)}. Ask for less.`,
    limits,
  );
}

function bounded(
  result: { data?: Json; content?: Json; meta?: JsonObject },
  tree: WidgetRoot | undefined,
  limits: Limits,
): Outcome {
  const { data, meta } = result;
  const json = JSON.stringify(data) ?? "";
  const content = contentFor(
    result.content ?? (typeof data === "string" ? data : undefined),
    data,
    json,
    limits.modelBytes,
  );
  const extras = tree || meta || Array.isArray(result.content) ? JSON.stringify([tree, meta, content]) : "";
  return fitsIn(json + extras, limits.resultBytes) ? { status: "ok", content, data, tree, meta } : tooLarge(limits);
}

/** What the model reads: the content that was `given`, or else the data's JSON. */
function contentFor(given: Json | undefined, data: Json | undefined, json: string, maxBytes: number): Content[] {
  if (Array.isArray(given)) {
    return boundContent(given.map((item, index) => checkContent(item, `The result's content[${index}]`)), maxBytes);
  }
  if (typeof given === "string" || data === undefined) {
    return [{ type: "text", text: boundText(String(given ?? "Done."), maxBytes) }];
  }
  return [{ type: "text", text: fitsIn(json, maxBytes) ? json : shorten(data, maxBytes) }];
}
