/** The showcase that `deno task serve` serves. It is laid out as your own project would be. */
import { defineApp } from "@toolface/core";

export default defineApp({ name: "toolface-showcase", root: import.meta.url, widgetsDir: "widgets" });
