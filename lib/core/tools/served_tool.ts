import type { Json, JsonObject } from "../json.ts";
import { resolveLimits } from "../limits.ts";
import { mergeMeta } from "../pages/settings.ts";
import { type CompiledSchema, compileSchema, namingSchema, type SchemaOptions } from "../schema/compiled.ts";
import { explain } from "../schema/explain.ts";
import { declaresField, projectSchema } from "../schema/project.ts";
import { redactorFor } from "../schema/redact.ts";
import type { JsonSchema } from "../schema/types.ts";
import { compiledOf, type Widget } from "../widgets/widget.ts";
import type { Tool, ToolAnnotations } from "./tool.ts";

/** What an agent sees of a tool, in MCP's form. Other surfaces take what they need of it. */
export interface ToolDescriptor {
  name: string;
  title?: string;
  description: string;
  inputSchema: JsonSchema;
  outputSchema?: JsonSchema;
  annotations?: ToolAnnotations;
  _meta?: JsonObject;
}

/** A tool with all that a call needs worked out in advance. */
export interface ServedTool {
  definition: Tool;
  descriptor: ToolDescriptor;
  input: CompiledSchema;
  output?: CompiledSchema;
  widget?: Widget;
  isAction?: boolean;
  /** The bound arguments that the schema does not name. They join the input after it is validated. */
  undeclared: ReadonlySet<string>;
  timeoutMs: number;
  redact(args: Json): Json;
}

const ANY_OBJECT = { type: "object", properties: {} };

export function serveTool(definition: Tool, widget: Widget | undefined, options: SchemaOptions): ServedTool {
  const { name, title, description, annotations, visibility, bind = {} } = definition;
  const meta = visibility ? mergeMeta(definition.meta, { ui: { visibility: [...visibility] } }) : definition.meta;
  const bound = Object.keys(bind);
  const [input, inputSchema, redact] = namingSchema(`The input schema of "${name}"`, () => {
    const compiled = widget && !definition.input && !definition.run
      ? widgetInput(widget)
      : compileSchema(definition.input ?? ANY_OBJECT, "input", options);
    return [compiled, projectSchema(compiled.json, bound), redactorFor(compiled.json)] as const;
  });
  const output = definition.output &&
    namingSchema(`The output schema of "${name}"`, () => compileSchema(definition.output!, "output", options));
  const descriptor = { name, title, description, inputSchema, outputSchema: output?.json, annotations, _meta: meta };
  return {
    definition,
    descriptor: JSON.parse(JSON.stringify(descriptor)),
    input,
    output,
    widget,
    undeclared: new Set(bound.filter((argument) => !declaresField(input.json, argument))),
    timeoutMs: resolveLimits({ callMs: definition.timeoutMs ?? options.limits.callMs }).callMs,
    redact,
  };
}

/** Reuses the widget's compiled schema. Rendering applies its defaults. */
function widgetInput(widget: Widget): CompiledSchema {
  const { matcher } = compiledOf(widget);
  return {
    json: widget.jsonSchema,
    parse(value) {
      const problems = explain(matcher, value);
      return problems.length ? { problems } : { value };
    },
  };
}

/** The tool for a widget that has no code. */
export function widgetTool(name: string, widget: Widget): Tool {
  const { description } = widget.jsonSchema;
  return {
    name,
    title: widget.name,
    description: typeof description === "string" && description.trim()
      ? description
      : `Show the user the "${widget.name}" widget, filled in with the given data.`,
    annotations: { readOnlyHint: true, openWorldHint: false },
    widget,
  };
}
