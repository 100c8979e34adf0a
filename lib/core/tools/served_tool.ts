import type { Json, JsonObject } from "../json.ts";
import { resolveLimits } from "../limits.ts";
import { mergeMeta } from "../pages/settings.ts";
import { type CompiledSchema, compileSchema, namingSchema, type SchemaOptions } from "../schema/compiled.ts";
import { explain } from "../schema/explain.ts";
import { type Mirrored, mirroredIn } from "../schema/mirrored.ts";
import { declaresField, projectSchema } from "../schema/project.ts";
import { redactorFor } from "../schema/redact.ts";
import { mapAt, mapValues } from "../schema/subschemas.ts";
import type { JsonSchema, Subschema } from "../schema/types.ts";
import { compiledOf, type Widget } from "../widgets/widget.ts";
import type { Tool, ToolAnnotations } from "./tool.ts";

/** What an agent sees of a tool, in MCP's form. */
export interface ToolDescriptor {
  /** What models call it by. */
  name: string;
  /** What people see. */
  title?: string;
  /** What it does. */
  description: string;
  /** The schema of its arguments, less those that are bound. */
  inputSchema: JsonSchema;
  /** The schema of its data. */
  outputSchema?: JsonSchema;
  /** Hints for hosts. */
  annotations?: ToolAnnotations;
  /** Its `meta`, and the address of its view. */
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
  mirrored: Mirrored[];
  /** The bound arguments that the schema does not name. They join the input after it is validated. */
  undeclared: ReadonlySet<string>;
  timeoutMs: number;
  redact(args: Json): Json;
}

const ANY_OBJECT = { type: "object", properties: {} };

export function serveTool(definition: Tool, widget: Widget | undefined, options: SchemaOptions): ServedTool {
  const { name, bind = {} } = definition;
  const bound = Object.keys(bind);
  const [input, inputSchema, redact] = namingSchema(`The input schema of "${name}"`, () => {
    const compiled = widget && !definition.input && !definition.run
      ? widgetInput(widget)
      : compileSchema(definition.input ?? ANY_OBJECT, "input", options);
    return [compiled, projectSchema(compiled.json, bound), redactorFor(compiled.json)] as const;
  });
  const output = definition.output &&
    namingSchema(`The output schema of "${name}"`, () => compileSchema(definition.output!, "output", options));
  return {
    definition,
    descriptor: describeTool(definition, inputSchema, output?.json),
    input,
    output,
    widget,
    mirrored: namingSchema(`The input schema of "${name}"`, () => mirroredIn(inputSchema)),
    undeclared: new Set(bound.filter((argument) => !declaresField(input.json, argument))),
    timeoutMs: resolveLimits({ callMs: definition.timeoutMs ?? options.limits.callMs }).callMs,
    redact,
  };
}

export function describeTool(
  { name, title, description, annotations, visibility, meta }: Tool,
  input: JsonSchema,
  output?: JsonSchema,
): ToolDescriptor {
  const _meta = visibility ? mergeMeta(meta, { ui: { visibility: [...visibility] } }) : meta;
  return JSON.parse(
    JSON.stringify({
      name,
      title,
      description,
      inputSchema: listable(input),
      outputSchema: output && listable(output),
      annotations,
      _meta,
    }),
  );
}

export function isForModel({ _meta }: ToolDescriptor): boolean {
  return Object(_meta?.ui).visibility?.includes("model") ?? true;
}

/** A v1 client refuses the whole list of tools if one field's schema is `true` or `false`. */
function listable(schema: JsonSchema): JsonSchema {
  const spelledOut = (field: Subschema): JsonSchema => (field === true ? {} : field || { not: {} });
  return schema.properties ? { ...schema, properties: mapValues(mapAt(schema, "properties"), spelledOut) } : schema;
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
