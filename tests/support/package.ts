import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { folderWith, REPOSITORY } from "./files.ts";

let installed: string | undefined;

export function npm(cwd: string, ...args: string[]): string {
  const env = { ...process.env, npm_config_prefer_offline: "true", npm_config_audit: "false" };
  return execFileSync("npm", args, { cwd, env, encoding: "utf8", stdio: "pipe" });
}

/** Copies what the npm package is made from, as it is in the work tree. */
export function copySources(to: string): void {
  for (const name of ["lib", "mod.ts", "package.json", "tsconfig.npm.json", "README.md", "LICENSE", ".gitignore"]) {
    cpSync(join(REPOSITORY, name), join(to, name), { recursive: true });
  }
}

/** The `node_modules` of a project that has installed our npm tarball. */
export function installedPackage(): string {
  if (installed) return installed;
  const folder = folderWith({ "project/package.json": "{}" });
  addEventListener("unload", folder[Symbol.dispose]);
  const [source, project] = [join(folder.path, "source"), join(folder.path, "project")];
  copySources(source);
  npm(source, "install", "--ignore-scripts");
  npm(project, "install", join(source, npm(source, "pack", "--silent").trim().split("\n").at(-1)!));
  return installed = join(project, "node_modules");
}
