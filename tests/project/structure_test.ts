import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { VERSION } from "../../lib/core/version.ts";
import { REPOSITORY } from "../support/files.ts";

const read = (path) => readFileSync(join(REPOSITORY, path), "utf8");
const sources = globSync("lib/**/*.{ts,tsx}", { cwd: REPOSITORY }).map((file) => ({
  file,
  layer: file.split(/[\\/]/)[1],
  code: read(file).replace(/^(?:export )?const [A-Z]+ = `[^]*?^`;|\/\*\*[^]*?\*\/|^\s*\/\/.*$/gm, ""),
}));

const MAY_IMPORT = {
  core: /^(core|@cfworker\/json-schema|fastest-levenshtein|@standard-schema\/spec|json-schema-to-ts)$/,
  surfaces: /^(core|surfaces|@modelcontextprotocol\/server|zod|jose)$/,
  ui: /^(core|ui|preact.*|lucide|marked|d3-shape|@modelcontextprotocol\/(client|ext-apps.*))$/,
  adapters: /^(?!cli$)/,
  cli: /^(core|surfaces|adapters|cli|node:.*|eta\/core)$/,
};

Deno.test("imports point inward", () => {
  assert.ok(sources.length > 50);
  for (const { file, layer, code } of sources) {
    for (
      const [, specifier] of code.matchAll(/(?:^(?:import|export|\}) [^;"]*?from |^import |\bimport\()"([^"]+)"/gm)
    ) {
      const target = specifier.startsWith(".")
        ? relative("lib", join(dirname(file), specifier)).split(/[\\/]/)[0]
        : specifier;
      assert.match(target, MAY_IMPORT[layer], `${file} imports ${specifier}`);
    }
  }
});

Deno.test("the core uses no runtime's own API, and no eval", () => {
  for (const { file, code } of sources.filter(({ layer }) => layer === "core")) {
    assert.doesNotMatch(code, /\b(?:Deno|process|document|window|console)\.\w|\b(?:eval|fetch|Function)\(/, file);
  }
});

Deno.test("the manifests for Deno and npm agree", () => {
  const [deno, npm] = ["deno.json", "package.json"].map((path) => JSON.parse(read(path)));
  assert.deepEqual([deno.version, npm.version], [VERSION, VERSION]);
  assert.deepEqual(
    deno.imports,
    Object.fromEntries(Object.entries(npm.dependencies).map(([name, range]) => [name, `npm:${name}@${range}`])),
  );
  assert.deepEqual(
    npm.exports,
    Object.fromEntries(
      Object.entries(deno.exports).map(([name, path]) => [name, path.replace(/^\.(.*)\.tsx?$/, "./dist$1.js")]),
    ),
  );
});

Deno.test("serving downloads nothing that only tests or benchmarks need", () => {
  // Deno downloads every package in a lock file, so tests and benchmarks have their own.
  const locked = (path) => Object.keys(JSON.parse(read(path)).npm).map((name) => name.replace(/(?<!^)@.*/, ""));
  const { imports } = JSON.parse(read("deno.json"));
  const extras = ["tests", "bench"].flatMap((folder) => Object.keys(JSON.parse(read(`${folder}/deno.json`)).imports))
    .filter((name) => !(name in imports));
  assert.ok(extras.includes("nunjucks"));
  assert.deepEqual(locked("deno.lock").filter((name) => extras.includes(name)), []);
});
