import process from "node:process";

export const IS_DENO: boolean = process.versions.deno !== undefined;

/** The URL of another of the library's modules. They end in `.ts`, except in the npm package. */
export function libraryUrl(pathFromLib: string): string {
  return new URL(`../${pathFromLib}${import.meta.url.slice(import.meta.url.lastIndexOf("."))}`, import.meta.url).href;
}
