/** The tools, resources and prompts that the conformance suite asks for, in nothing but the public API. */
import { defineApp, definePrompt, defineResource, defineTool, ToolError, toolResult } from "@toolface/core";

const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
const WAV = "UklGRiYAAABXQVZFZm10IBAAAAABAAEAQB8AAIA+AAACABAAZGF0YQIAAAAAAA==";
const IMAGE = { type: "image", data: PNG, mimeType: "image/png" } as const;
const STRING = { type: "string" } as const;

const embedded = (uri: string) =>
  ({ type: "resource", resource: { uri, mimeType: "text/plain", text: "Embedded text." } }) as const;
const answering = (name: string, content: Parameters<typeof toolResult>[0]["content"]) =>
  defineTool({ name, description: "Gives fixed content.", run: () => toolResult({ content }) });

const tools = [
  answering("test_simple_text", "Some text."),
  answering("test_image_content", [IMAGE]),
  answering("test_audio_content", [{ type: "audio", data: WAV, mimeType: "audio/wav" }]),
  answering("test_embedded_resource", [embedded("test://embedded-resource")]),
  answering("test_multiple_content_types", [{ type: "text", text: "Three kinds:" }, IMAGE, embedded("test://mixed")]),
  defineTool({
    name: "test_error_handling",
    description: "Fails.",
    run() {
      throw new ToolError("It failed, as it should.");
    },
  }),
  defineTool({
    name: "test_tool_with_progress",
    description: "Reports three steps.",
    async run(_, call) {
      for (const done of [0, 50, 100]) {
        call.progress(done, 100);
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
    },
  }),
  defineTool({
    name: "test_custom_headers",
    description: "Has an argument that clients copy to a header.",
    input: { type: "object", properties: { region: { ...STRING, "x-mcp-header": "Region" } }, required: ["region"] },
    run: (input) => input,
  }),
  defineTool({
    name: "json_schema_2020_12_tool",
    description: "Has a schema with the keywords of draft 2020-12.",
    input: {
      $schema: "https://json-schema.org/draft/2020-12/schema",
      type: "object",
      $defs: { address: { $anchor: "addressDef", type: "object", properties: { street: STRING, city: STRING } } },
      properties: {
        name: STRING,
        address: { $ref: "#/$defs/address" },
        contactMethod: STRING,
        phone: STRING,
        email: STRING,
      },
      allOf: [{ anyOf: [{ required: ["phone"] }, { required: ["email"] }] }],
      if: { properties: { contactMethod: { const: "phone" } }, required: ["contactMethod"] },
      then: { required: ["phone"] },
      else: { required: ["email"] },
      additionalProperties: false,
    },
    run: () => "Done.",
  }),
];

const resources = [
  defineResource({ uri: "test://static-text", name: "text", description: "Some text.", read: () => "Some text." }),
  defineResource({
    uri: "test://static-binary",
    name: "picture",
    description: "One pixel.",
    mimeType: "image/png",
    read: () => Uint8Array.from(atob(PNG), (char) => char.charCodeAt(0)),
  }),
  defineResource({
    uri: "test://template/{id}/data",
    name: "record",
    description: "A record, by its id.",
    mimeType: "application/json",
    read: ({ id }) => JSON.stringify({ id }),
  }),
];

const prompts = [
  definePrompt({ name: "test_simple_prompt", description: "One message.", run: () => "Say hello." }),
  definePrompt({
    name: "test_prompt_with_arguments",
    description: "Quotes its arguments.",
    input: { type: "object", properties: { arg1: STRING, arg2: STRING }, required: ["arg1", "arg2"] },
    run: ({ arg1, arg2 }) => `Compare ${arg1} with ${arg2}.`,
  }),
  definePrompt({
    name: "test_prompt_with_embedded_resource",
    description: "Embeds a resource.",
    input: { type: "object", properties: { resourceUri: STRING }, required: ["resourceUri"] },
    run: ({ resourceUri }) => [{ content: embedded(resourceUri) }, { content: "Read the above." }],
  }),
  definePrompt({
    name: "test_prompt_with_image",
    description: "Shows an image.",
    run: () => [{ content: IMAGE }, { content: "Describe the above." }],
  }),
];

export default defineApp({ name: "conformance", version: "1.0.0", tools, resources, prompts, log: false });
