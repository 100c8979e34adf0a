/** Resources and prompts run as tools that are never listed, so that the pipeline's rules hold for them too. */
import { ToolfaceError } from "../errors.ts";
import { describeType, type Json, quote } from "../json.ts";
import { overLimit } from "../limits.ts";
import { checkContent } from "../results/content.ts";
import { ToolError, toolResult } from "../results/result.ts";
import type { SchemaOptions } from "../schema/compiled.ts";
import { gatherRefs } from "../schema/refs.ts";
import { shapeOf } from "../schema/shape.ts";
import { fitsIn } from "../text.ts";
import { type ServedTool, serveTool } from "../tools/served_tool.ts";
import type { Call } from "../tools/tool.ts";
import type { Prompt } from "./prompt.ts";
import type { Resource } from "./resource.ts";
import { parseUriTemplate, type UriTemplate, VARIABLE } from "./uri_template.ts";

export interface ServedResource extends UriTemplate {
  listing: Pick<Resource, "uri" | "name" | "title" | "description" | "mimeType">;
  /** Its data is `{ mimeType, text }` or `{ mimeType, blob }`, or nothing. */
  tool: ServedTool;
}

export interface ServedPrompt {
  listing: Pick<Prompt, "name" | "title" | "description"> & {
    arguments: { name: string; description?: string; required: boolean }[];
  };
  /** Its data is the list of messages. */
  tool: ServedTool;
}

/** The model does not read these as a tool's result, so there is no text to make or cut. */
const asData = (data: unknown): unknown => toolResult({ data, content: "" });

/** In the order in which they are tried: plain URIs first. */
export function serveResources(
  resources: readonly Resource[],
  options: SchemaOptions,
  problems: ToolfaceError[],
): ServedResource[] {
  const served = resources.map((resource) => serveResource(resource, options))
    .sort((a, b) => Math.sign(a.names.length) - Math.sign(b.names.length));
  const templates = served.filter(({ names }) => names.length);
  templates.forEach(({ listing: { uri } }, index) => {
    // A character that no template has, so that only a variable can match it.
    const rival = templates.slice(0, index).find((earlier) => earlier.match(uri.replace(VARIABLE, "\u{e000}")));
    const problem = `The resource "${uri}" could never be read, as "${rival?.listing.uri}" comes before it.`;
    if (rival) problems.push(new ToolfaceError("name_conflict", problem));
  });
  return served;
}

function serveResource(resource: Resource, options: SchemaOptions): ServedResource {
  const { uri, name, title, description, mimeType, allow } = resource;
  const { limits } = options;
  async function run(variables: never, call: Call): Promise<unknown> {
    const body = await resource.read(variables, call) ?? undefined;
    if (body === undefined) return asData(undefined);
    if (typeof body !== "string" && !(body instanceof Uint8Array)) {
      throw new ToolfaceError(
        "invalid_output",
        `"read" must give a string or a Uint8Array, not ${describeType(body)}.`,
      );
    }
    const isText = typeof body === "string";
    if (isText ? !fitsIn(body, limits.resultBytes) : body.length * 4 / 3 > limits.resultBytes) {
      throw new ToolError(`${overLimit(isText ? "The resource" : "The resource, as base64,", "resultBytes", limits)}.`);
    }
    return asData(
      isText
        ? { mimeType: mimeType ?? "text/plain", text: body }
        : { mimeType: mimeType ?? "application/octet-stream", blob: toBase64(body) },
    );
  }
  const tool = serveTool({ name: uri, description: name, allow, run }, undefined, options);
  return {
    ...parseUriTemplate(uri),
    listing: { uri, name, title, description, mimeType },
    tool,
  };
}

export function servePrompt(prompt: Prompt, options: SchemaOptions): ServedPrompt {
  const { name, title, description, input, allow } = prompt;
  const run = async (given: never, call: Call): Promise<unknown> => asData(toMessages(await prompt.run(given, call)));
  const tool = serveTool({ name, description, input, allow, run }, undefined, options);
  const root = gatherRefs(tool.input.json);
  const { fields, required } = shapeOf([root], root);
  const list = Object.entries(fields).map(([field, schema]) => {
    const { type, keyword } = shapeOf([schema], root);
    if (type !== "string" && type !== "any") {
      const problem = `The prompt "${name}" has the argument ${
        quote(field)
      } of type ${type}, and MCP sends only strings.`;
      throw new ToolfaceError("invalid_schema", problem);
    }
    return {
      name: field,
      description: keyword("description") as string | undefined,
      required: required.includes(field),
    };
  });
  return { listing: { name, title, description, arguments: list }, tool };
}

function toMessages(given: Awaited<ReturnType<Prompt["run"]>>): unknown[] {
  const messages = typeof given === "string" ? [{ content: given }] : given;
  if (!Array.isArray(messages)) {
    throw new ToolfaceError("invalid_output", `A prompt must give a string or a list, not ${describeType(given)}.`);
  }
  return messages.map(({ role = "user", content }, index) => {
    if (role !== "user" && role !== "assistant") {
      throw new ToolfaceError("invalid_output", `The role of message ${index} must be "user" or "assistant".`);
    }
    const item: Json = typeof content === "string" ? { type: "text", text: content } : content;
    return { role, content: checkContent(item, `The content of message ${index}`) };
  });
}

/** Node 20 has no `Uint8Array.prototype.toBase64`. */
function toBase64(bytes: Uint8Array): string {
  let binary = "";
  for (let start = 0; start < bytes.length; start += 8192) {
    binary += String.fromCharCode(...bytes.subarray(start, start + 8192));
  }
  return btoa(binary);
}
