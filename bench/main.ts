import { parseArgs } from "node:util";
import { benchTemplates } from "./templates.ts";

const { positionals: [folder] } = parseArgs({ allowPositionals: true });

await benchTemplates(folder ?? new URL("../widgets", import.meta.url));
