import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { REPOSITORY } from "../support/files.ts";
import expected from "./exports.json" with { type: "json" };

Deno.test("the public API is what exports.json lists, types included", () => {
  const { exports } = JSON.parse(readFileSync(join(REPOSITORY, "deno.json"), "utf8"));
  const args = ["doc", "--json", ...Object.values(exports)];
  const { nodes } = JSON.parse(
    execFileSync(Deno.execPath(), args, { cwd: REPOSITORY, maxBuffer: 2 ** 28, stdio: "pipe" }),
  );
  const namesIn = (file) => nodes[pathToFileURL(join(REPOSITORY, file))].symbols.map(({ name }) => name).sort();
  assert.deepEqual(
    Object.fromEntries(Object.entries(exports).map(([entry, file]) => [entry, namesIn(file)])),
    expected,
  );
});
