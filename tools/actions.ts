import { defineAction } from "@toolface/core";

/** Answers with a line of text, which is shown beneath the form. */
export const bookTable = defineAction({
  input: {
    type: "object",
    properties: { restaurant: { type: "string" }, date: { type: "string" }, time: { type: "string" } },
    required: ["restaurant", "date", "time"],
  },
  run: ({ restaurant, date, time }) => `${restaurant} would see you on ${date} at ${time}. This is only a demo.`,
});

/** Answers with data, which redraws the list. */
export const saveList = defineAction({
  input: {
    type: "object",
    properties: {
      title: { type: "string" },
      labels: { type: "array", items: { type: "string" }, minItems: 1 },
      packed: { type: "object", additionalProperties: { type: "boolean" } },
    },
    required: ["title", "labels", "packed"],
  },
  widget: "packing_list",
  run: ({ title, labels, packed }) => ({
    title,
    items: labels.map((label, index) => ({ label, done: packed[index] })),
  }),
});
