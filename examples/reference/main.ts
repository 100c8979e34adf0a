import { parseArgs } from "node:util";
import { loadApp } from "@toolface/core/deno";
import app from "./app.ts";
import { createSite } from "./site.ts";

const { values: { port } } = parseArgs({ options: { port: { type: "string", default: "8788" } } });

Deno.serve({ hostname: "127.0.0.1", port: Number(port) }, await createSite(await loadApp(app)));
