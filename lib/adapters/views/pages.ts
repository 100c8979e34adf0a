import { join } from "node:path";
import { collecting, ToolfaceError } from "../../core/errors.ts";
import { PAGES_DIR, type ResolvedPage, resolvePage } from "../../core/pages/resolve.ts";
import type { ViewSource } from "../../core/pages/views.ts";
import type { App } from "../../core/tools/app.ts";
import type { Tool } from "../../core/tools/tool.ts";
import { pathIn, statOf } from "../files.ts";
import type { Builds } from "./builds.ts";
import { PageSource } from "./source.ts";

/** Finds and builds the page of each tool that has one. What goes wrong is added to `problems`. */
export async function loadPages(app: App, builds: Builds, problems: ToolfaceError[]): Promise<Map<Tool, ViewSource>> {
  const tools = app.tools?.filter(({ page }) => page !== undefined) ?? [];
  const sources = new Map<Tool, ViewSource>();
  if (tools.length === 0) return sources;
  const folder = pathIn(app, PAGES_DIR);
  const pages = new Map<string, ResolvedPage & { tools: Tool[] }>();

  for (const tool of tools) {
    collecting(problems, () => {
      const resolved = resolvePage(tool.page!, (entry) => statOf(join(folder, entry))?.isFile() ?? false);
      const page = pages.get(resolved.uri) ?? { ...resolved, tools: [] };
      if (page.entry.normalize() !== resolved.entry.normalize()) {
        throw new ToolfaceError(
          "invalid_page",
          `${page.entry} and ${resolved.entry} would share the URI ${page.uri}. Keep one.`,
        );
      }
      page.tools.push(tool);
      pages.set(page.uri, page);
    }, `The tool "${tool.name}": `);
  }

  const failures = await Promise.all([...pages.values()].map(async ({ entry, uri, outputs, tools }) => {
    const ssr = tools.some((tool) => tool.view?.ssr ?? app.view?.ssr);
    const source = new PageSource(app, `${PAGES_DIR}/${entry}`, {
      root: pathIn(app, "."),
      page: join(folder, entry),
      outputs,
      ssr,
    }, builds);
    try {
      await source.prepare();
    } catch (error) {
      if (error instanceof ToolfaceError) return [error];
      throw error;
    }
    for (const tool of tools) sources.set(tool, { ...source, uri });
    return [];
  }));
  problems.push(...failures.flat());
  return sources;
}
