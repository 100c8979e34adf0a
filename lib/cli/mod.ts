#!/usr/bin/env node
/**
 * The `toolface` command. It runs when this is the main module.
 *
 * @module
 */
import { realpathSync } from "node:fs";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { main } from "./main.ts";

// Node 20 has no `import.meta.main`, and starts a package's command through a link.
const isMain = (import.meta as { main?: boolean }).main ??
  (process.argv.length > 1 && pathToFileURL(realpathSync(process.argv[1])).href === import.meta.url);

// No top-level await: an app that the command imports could not then import this module. The explicit exit is
// for apps that hold something open, such as a database pool.
if (isMain) {
  main(process.argv.slice(2)).then((status) =>
    process.stdout.write("", () => process.stderr.write("", () => process.exit(status)))
  );
}
