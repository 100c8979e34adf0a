import process from "node:process";

export const IS_DENO: boolean = process.versions.deno !== undefined;

/** The URL of another of the library's modules, given its source's path. In the npm package, all end in `.js`. */
export function libraryUrl(pathFromLib: string): string {
  return new URL(
    `../${import.meta.url.endsWith(".js") ? pathFromLib.replace(/\.tsx?$/, ".js") : pathFromLib}`,
    import.meta.url,
  ).href;
}
