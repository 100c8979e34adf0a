import { defineTool } from "@toolface/core";

export const greet = defineTool({
  name: "greet",
  description: "Greet someone by name.",
  input: { type: "object", properties: { name: { type: "string", examples: ["world"] } }, required: ["name"] },
  page: "hello",
  view: { border: false },
  annotations: { readOnlyHint: true },
  run: ({ name }) => ({ message: `Hello, ${name}!` }),
});
