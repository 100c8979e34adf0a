/** Module hooks that let Node import TypeScript. Each file keeps its own `import.meta.url`. */
import { readFile } from "node:fs/promises";
import type { LoadHook, ResolveHook } from "node:module";
import { fileURLToPath } from "node:url";

const TYPESCRIPT = /\.(?:m?ts|[jt]sx)(?:\?|$)/;

/** TypeScript lets `./tools.js` and `./tools` mean `./tools.ts`. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  try {
    return await next(specifier, context);
  } catch (error) {
    if (!specifier.startsWith(".") || !TYPESCRIPT.test(context.parentURL ?? "")) throw error;
    return await Promise.resolve(next(`${specifier.replace(/\.js$/, "")}.ts`, context)).catch(() =>
      Promise.reject(error)
    );
  }
};

export const load: LoadHook = async (url, context, next) => {
  if (!url.startsWith("file:") || !TYPESCRIPT.test(url)) return await next(url, context);
  const path = fileURLToPath(url);
  const { transform } = await import("esbuild");
  const { code } = await transform(await readFile(path, "utf8"), {
    loader: path.endsWith("x") ? "tsx" : "ts",
    format: "esm",
    target: "node20",
    jsx: "automatic",
    jsxImportSource: "preact",
    sourcefile: path,
    sourcemap: "inline",
  });
  return { format: "module", source: code, shortCircuit: true };
};
