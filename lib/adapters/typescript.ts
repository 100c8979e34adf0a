/** Turns the app's own TypeScript into what Node 20 can run, ahead of time or as it loads. */
import { readFile, rm } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { BUILD_DIR, RESERVED } from "../core/pages/resolve.ts";
import { writeWhole } from "./files.ts";
import { hashOf } from "./views/builds.ts";

export const TYPESCRIPT = /\.(?:m?ts|[jt]sx)(?:\?|$)/;

export function compiledModulesDir(appFile: string): string {
  return join(dirname(resolve(appFile)), BUILD_DIR, RESERVED, "modules", basename(appFile));
}

/** A module's compiled form is named by its content, so it can never be stale. */
export function compiledName(path: string, source: string): string {
  return `${basename(path)}.${hashOf(source)}.js`;
}

export async function compileModule(esbuild: typeof import("esbuild"), path: string, source: string): Promise<string> {
  const { code } = await esbuild.transform(source, {
    loader: path.endsWith("x") ? "tsx" : "ts",
    format: "esm",
    target: "node20",
    supported: { "import-attributes": true },
    jsx: "automatic",
    jsxImportSource: "preact",
    sourcefile: basename(path),
    sourcemap: "inline",
    sourcesContent: false,
  });
  return code;
}

/** Saves the compiled form of the app's module and of each local one that it imports. */
export async function precompileApp(appFile: string): Promise<void> {
  const { withEsbuild } = await import("./views/esbuild.ts");
  const folder = compiledModulesDir(appFile);
  await withEsbuild(async (esbuild) => {
    const root = dirname(resolve(appFile));
    const { metafile } = await esbuild.build({
      entryPoints: [resolve(appFile)],
      absWorkingDir: root,
      bundle: true,
      packages: "external",
      platform: "node",
      format: "esm",
      write: false,
      metafile: true,
      logLevel: "silent",
    });
    await rm(folder, { recursive: true, force: true });
    for (const path of Object.keys(metafile.inputs).filter((input) => TYPESCRIPT.test(input))) {
      const source = await readFile(resolve(root, path), "utf8");
      await writeWhole(join(folder, compiledName(path, source)), await compileModule(esbuild, path, source));
    }
  });
}
