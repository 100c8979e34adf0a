/** The official suite, against `app.ts`. It fails also if a scenario that is expected to fail passes. */
import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { projectOn, runnerOf, RUNTIMES } from "../support/cli.ts";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

/** The suite runs these too, but leaves them out of its verdict. */
const UNSCORED = {
  "2025-11-25": ["server-session-lifecycle", "json-schema-2020-12"],
  "2026-07-28": ["json-schema-2020-12", "http-header-validation", "http-custom-header-server-validation"],
};

for (
  const [[runtime, options], [revision, unscored]] of RUNTIMES.flatMap((one) =>
    Object.entries(UNSCORED).map((other) => [one, other])
  )
) {
  Deno.test(`${runtime}: conforms to MCP ${revision}`, options, async () => {
    using results = projectOn(runtime, { "app.ts": readFileSync(here("app.ts")) });
    await using server = await results.start("serve", "app.ts", "--port", "0");
    // It needs Node 22, or Deno.
    const suite = runnerOf(results.path, Deno.execPath(), "run", "-A", "--config", here("../deno.json"));
    const { code, stdout, stderr } = await suite.run([
      ...["@modelcontextprotocol/conformance", "server", "--url", server.url, "--requirements", revision],
      ...["--expected-failures", here(`${revision}.yml`), "--output-dir", "."],
    ]);
    assert.equal(code, 0, stdout.slice(stdout.indexOf("SUMMARY")) + stderr);
    for (const scenario of ["tools-list", ...unscored]) {
      const [file] = globSync(`server-${scenario}-*/checks.json`, { cwd: results.path });
      const statuses = JSON.parse(readFileSync(join(results.path, file), "utf8")).map(({ status }) => status);
      assert.deepEqual([scenario, ...new Set(statuses)], [scenario, "SUCCESS"]);
    }
  });
}
