/** The official suite, against `app.ts`. It fails also if a scenario that is expected to fail passes. */
import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadApp, serve } from "@toolface/core/deno";
import { runnerOf } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import app from "./app.ts";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

/** The suite runs these too, but leaves them out of its verdict. */
const UNSCORED = {
  "2025-11-25": ["server-session-lifecycle", "json-schema-2020-12"],
  "2026-07-28": ["json-schema-2020-12", "http-header-validation", "http-custom-header-server-validation"],
};

for (const [revision, unscored] of Object.entries(UNSCORED)) {
  Deno.test(`conforms to MCP ${revision}`, async () => {
    using results = folderWith();
    const server = await serve(await loadApp(app), { port: 0 });
    // It needs Node 22, or Deno.
    const suite = runnerOf(results.path, Deno.execPath(), "run", "-A", "--config", here("../deno.json"));
    const { code, stdout, stderr } = await suite.run([
      ...["@modelcontextprotocol/conformance", "server", "--url", server.url, "--requirements", revision],
      ...["--expected-failures", here(`${revision}.yml`), "--output-dir", "."],
    ]).finally(server.close);
    assert.equal(code, 0, stdout.slice(stdout.indexOf("SUMMARY")) + stderr);
    for (const scenario of ["tools-list", ...unscored]) {
      const [file] = globSync(`server-${scenario}-*/checks.json`, { cwd: results.path });
      const statuses = JSON.parse(readFileSync(join(results.path, file), "utf8")).map(({ status }) => status);
      assert.deepEqual([scenario, ...new Set(statuses)], [scenario, "SUCCESS"]);
    }
  });
}
