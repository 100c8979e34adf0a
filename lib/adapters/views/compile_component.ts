import { ToolfaceError } from "../../core/errors.ts";
import { quote } from "../../core/json.ts";
import { COMPONENT_IMPORTS } from "../../ui/component/imports.ts";
import { withEsbuild } from "./esbuild.ts";

const FILE = "source";

/**
 * Compiles an agent's TSX to CommonJS. No import is ever resolved: each is either left for the view to supply,
 * or refused. With no folder to resolve from, a pattern such as `import("./" + name)` finds no file either.
 */
export function compileComponent(source: string): Promise<string> {
  return withEsbuild(async (esbuild) => {
    const { outputFiles, metafile } = await esbuild.build({
      stdin: { contents: source, loader: "tsx", sourcefile: FILE },
      bundle: true,
      write: false,
      metafile: true,
      format: "esm",
      logLevel: "silent",
      logOverride: { "unsupported-dynamic-import": "error", "unsupported-require-call": "error" },
      jsx: "automatic",
      jsxImportSource: "preact",
      tsconfigRaw: {},
      supported: { "top-level-await": false },
      plugins: [{
        name: "only-preact",
        setup(build) {
          build.onResolve({ filter: /^/ }, ({ path }) => {
            if (COMPONENT_IMPORTS.some((name) => name === path)) return { external: true };
            return {
              errors: [{
                text: `Cannot import ${quote(path)}. A component may import only ${COMPONENT_IMPORTS.join(", ")}.`,
              }],
            };
          });
        },
      }],
    });
    if (!Object.values(metafile.outputs)[0].exports.includes("default")) {
      throw new ToolfaceError(
        "build_failed",
        "The source has no default export. Add `export default function Component(props) { … }`.",
      );
    }
    const settings = { format: "cjs", minify: true, target: "es2022", supported: { "dynamic-import": false } } as const;
    return (await esbuild.transform(outputFiles[0].text, settings)).code;
  });
}
