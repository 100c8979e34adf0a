/** Keeps built views in `.toolface/`, and knows when one no longer matches its sources. */
import { createHash } from "node:crypto";
import { readFile, rm } from "node:fs/promises";
import { basename, dirname, extname, join, relative, resolve } from "node:path";
import { ToolfaceError } from "../../core/errors.ts";
import type { ResolvedPage } from "../../core/pages/resolve.ts";
import type { Log } from "../../core/tools/log.ts";
import { VERSION } from "../../core/version.ts";
import { isInside, writeWhole } from "../files.ts";
import { INNER, isInDenoCache, isInLibrary, isUsersOwn, LIBRARY_ROOT } from "../sources.ts";
import type { Bundle, BundleRequest } from "./bundle.ts";
import type { DenoGraph } from "./deno_graph.ts";

export interface BuildRequest extends BundleRequest {
  /** Without them, the build is kept only in memory. */
  outputs?: ResolvedPage["outputs"];
}

/** `build.json`, beside the built files. */
interface BuildRecord {
  version: string;
  page: string;
  /** Hashes, by paths relative to the app's root or, after {@link INNER}, to the library's. */
  inputs: Record<string, string | null>;
  outputs: Partial<Record<Output, string>>;
}

const OUTPUTS = ["client", "css", "server"] as const;
type Output = (typeof OUTPUTS)[number];

/** They decide what Deno's imports mean. The packages in its cache never change. */
const DENO_FILES = ["deno.json", "deno.jsonc", "deno.lock"];

export function hashOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 16);
}

const read = (path: string): Promise<Uint8Array | undefined> => readFile(path).catch(() => undefined);
const hashFile = (path: string): Promise<string | null> => read(path).then((bytes) => (bytes ? hashOf(bytes) : null));
const portable = (from: string, path: string): string => relative(from, path).replaceAll("\\", "/");

/** Where built pages come from. */
export interface Builds {
  /** Whether to build anew whatever is there, and to fail if the result cannot be saved. */
  readonly isForced?: boolean;
  get(request: BuildRequest): Promise<Omit<Bundle, "inputs">>;
}

export class SavedBuilds implements Builds {
  readonly isForced: boolean;
  readonly #log?: Log;
  #graph?: DenoGraph;

  constructor(isForced: boolean, log?: Log) {
    this.isForced = isForced;
    this.#log = log;
  }

  /** The saved build if it is current, and else a new one. */
  async get(request: BuildRequest): Promise<Omit<Bundle, "inputs">> {
    const saved = this.isForced ? undefined : await load(request);
    if (typeof saved === "object") return saved;
    const [{ bundlePage }, { DenoGraph }] = await Promise.all([import("./bundle.ts"), import("./deno_graph.ts")]);
    const bundle = await bundlePage(request, this.#graph ??= new DenoGraph()).catch((error) => {
      if (error.code !== "no_bundler") throw error;
      const state = saved ? `is stale, as ${saved}` : "is missing";
      throw new ToolfaceError(
        "stale_build",
        `The build of ${nameOf(request)} ${state}, and ${error.message}\nRun "toolface build" first.`,
      );
    });
    if (saved) this.#log?.({ event: "warning", message: `Built ${nameOf(request)} again, as ${saved}.` });
    await save(request, bundle).catch((cause) => {
      if (this.isForced) {
        throw new ToolfaceError("unwritable", `Cannot save the build of ${nameOf(request)}: ${cause.message}`, {
          cause,
        });
      }
    });
    return bundle;
  }
}

function nameOf({ root, page }: BundleRequest): string {
  return page.startsWith(INNER) ? page : portable(root, page);
}

function recordPath({ root, outputs }: BuildRequest): string {
  return join(root, dirname(outputs!.client), "build.json");
}

/** The saved build, or why it is stale, or nothing if there is none. */
async function load(request: BuildRequest): Promise<Omit<Bundle, "inputs"> | string | undefined> {
  const { root, outputs, ssr } = request;
  const record: BuildRecord | undefined = outputs &&
    await readFile(recordPath(request), "utf8").then(JSON.parse).catch(() => undefined);
  if (!record || !outputs) return;
  if (record.version !== VERSION) return `it is from Toolface ${record.version}`;
  if (record.page !== nameOf(request)) return `it is of ${record.page}`;
  if (ssr && !record.outputs.server) return "it was made without SSR";

  const changes = await Promise.all(
    Object.entries(record.inputs).map(async ([name, hash]) => {
      const isLibrary = name.startsWith(INNER);
      const now = await hashFile(
        isLibrary ? join(LIBRARY_ROOT ?? "", name.slice(INNER.length)) : resolve(root, name),
      );
      // A deployment may leave out the packages that only pages need.
      const mayBeGone = isLibrary || name.includes("node_modules/") || DENO_FILES.includes(basename(name));
      return now === hash || (now === null && mayBeGone) ? [] : [`${name} has changed`];
    }),
  );
  if (changes.flat().length) return changes.flat()[0];

  const bundle: Partial<Bundle> = {};
  for (const output of OUTPUTS.filter((name) => record.outputs[name])) {
    bundle[output] = await readFile(join(root, outputs[output]), "utf8").catch(() => "");
    if (hashOf(bundle[output]) !== record.outputs[output]) return `${outputs[output]} has changed`;
  }
  return bundle as Bundle;
}

async function save(request: BuildRequest, bundle: Bundle): Promise<void> {
  const { root, outputs } = request;
  if (!outputs) return;
  const record: BuildRecord = { version: VERSION, page: nameOf(request), inputs: {}, outputs: {} };
  for (const path of [...bundle.inputs.flatMap(withRivals), ...await denoFilesAbove(root)]) {
    if (isInDenoCache(path) && !isInside(root, path)) continue;
    const name = isInLibrary(path) ? INNER + portable(LIBRARY_ROOT!, path) : portable(root, path);
    record.inputs[name] = await hashFile(path);
  }
  for (const output of OUTPUTS) {
    const [path, content] = [join(root, outputs[output]), bundle[output]];
    await (content === undefined ? rm(path, { force: true }) : writeWhole(path, content));
    if (content !== undefined) record.outputs[output] = hashOf(content);
  }
  await writeWhole(recordPath(request), `${JSON.stringify(record, null, 2)}\n`);
}

/** A source file, and the files that an import without an extension would prefer to it if they came to exist. */
export function withRivals(path: string): string[] {
  const preferred = [".tsx", ".ts", ".jsx", ".js"];
  const rivals = isUsersOwn(path) ? preferred.slice(0, Math.max(0, preferred.indexOf(extname(path)))) : [];
  return [path, ...rivals.map((extension) => path.replace(/\.\w+$/, extension))];
}

/** Deno's settings and import maps, in `folder` and in each folder above it. */
async function denoFilesAbove(folder: string): Promise<string[]> {
  const found = await Promise.all(DENO_FILES.map(async (name) => {
    const text = await readFile(join(folder, name), "utf8").catch(() => undefined);
    const importMap = /"importMap"\s*:\s*"([^":]+)"/.exec(text ?? "")?.slice(1) ?? [];
    return text === undefined ? [] : [name, ...importMap].map((file) => resolve(folder, file));
  }));
  return [...found.flat(), ...(dirname(folder) === folder ? [] : await denoFilesAbove(dirname(folder)))];
}
