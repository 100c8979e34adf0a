/** The showcase that `deno task serve` serves. It is laid out as your own project would be. */
import { defineApp } from "@toolface/core";
import { bookTable, saveList } from "./tools/actions.ts";
import { addTask, moveTask, removeTask, showBoard } from "./tools/board.ts";
import { greet } from "./tools/greet.ts";

export default defineApp({
  name: "toolface-showcase",
  root: import.meta.url,
  tools: [greet, showBoard, addTask, moveTask, removeTask],
  widgetsDir: "widgets",
  registry: true,
  actions: { "table.book": bookTable, "list.save": saveList },
});
