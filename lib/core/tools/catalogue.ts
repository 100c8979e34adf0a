import type { ServedPrompt, ServedResource } from "../context/served.ts";
import type { View } from "../pages/views.ts";
import type { Components } from "../registry/components.ts";
import { keyIn } from "../registry/paging.ts";
import { isToolError } from "../results/result.ts";
import type { Mirrored } from "../schema/mirrored.ts";
import { type Caller, isYes } from "./caller.ts";
import { type Log, traceOf } from "./log.ts";
import { RENDER_TOOL_PREFIX } from "./names.ts";
import { belongsOn, type PageContext } from "./routes.ts";
import { isForModel, type ServedTool, type ToolDescriptor } from "./served_tool.ts";

interface Contents {
  tools: readonly ServedTool[];
  views: readonly View[];
  resources: readonly ServedResource[];
  prompts: readonly ServedPrompt[];
}

/** All that an app offers. Listing and calling both read it, so the tool that an agent sees is the tool that it calls. */
export class Catalogue {
  readonly tools: readonly ServedTool[];
  readonly views: readonly View[];
  readonly #viewsByUri: ReadonlyMap<string, View>;
  readonly #toolsByName: ReadonlyMap<string, ServedTool>;
  readonly #resources: readonly ServedResource[];
  readonly #prompts: readonly ServedPrompt[];
  readonly #log?: Log;
  readonly #components?: Components;

  constructor({ tools, views, resources, prompts }: Contents, log?: Log, components?: Components) {
    this.#resources = resources;
    this.#prompts = prompts;
    this.#components = components;
    this.tools = tools;
    this.views = views;
    this.#viewsByUri = new Map(views.map((view) => [view.source.uri, view]));
    this.#toolsByName = new Map(tools.map((tool) => [tool.descriptor.name, tool]));
    this.#log = log;
    for (const name of this.#toolsByName.keys()) log?.({ event: "register", name });
  }

  /** The app's own tools that `caller` may use. */
  allowedTo(caller: Caller, page?: PageContext): ServedTool[] {
    return this.tools.filter((tool) => this.#allows(tool, caller, page));
  }

  list(caller: Caller): ToolDescriptor[] {
    return this.allowedTo(caller).map((tool) => tool.descriptor);
  }

  /** The app's own tools all come first, since many clients read only one page. */
  async listPage(caller: Caller, cursor?: string): Promise<{ tools: ToolDescriptor[]; nextCursor?: string }> {
    const { renderTools } = this.#components ?? {};
    if (cursor) return renderTools ? await renderTools.list(caller.workspace, cursor) : (keyIn(cursor), { tools: [] });
    // While the database is down, the other tools stay listed. Clients are told when it is back.
    const promoted = await renderTools?.list(caller.workspace).catch((
      error,
    ) => (isToolError(error) ? undefined : Promise.reject(error)));
    return { ...promoted, tools: [...this.list(caller), ...promoted?.tools ?? []] };
  }

  async listAll(caller: Caller): Promise<ToolDescriptor[]> {
    let page = await this.listPage(caller);
    const { tools } = page;
    while (page.nextCursor) tools.push(...(page = await this.listPage(caller, page.nextCursor)).tools);
    return tools;
  }

  /** The tools that the agent on a web page is told of. The same caller and page always give the same list. */
  listOn(page: PageContext, caller: Caller): ToolDescriptor[] {
    return this.allowedTo(caller, page).map((tool) => tool.descriptor).filter(isForModel);
  }

  /** The arguments that `caller` must copy into headers to call a tool. */
  mirroredBy(name: string, caller: Caller): Mirrored[] {
    const tool = this.#toolsByName.get(name);
    return tool?.mirrored.length && this.#allows(tool, caller) ? tool.mirrored : [];
  }

  /** With a `page`, only the tools that belong there can be found. */
  async find(name: string, caller: Caller, page?: PageContext): Promise<ServedTool | "unknown" | "denied"> {
    const tool = !page && name.startsWith(RENDER_TOOL_PREFIX)
      ? await this.#components?.renderTools.find(caller.workspace, name)
      : this.#toolsByName.get(name);
    return !tool ? "unknown" : this.#allows(tool, caller, page) ? tool : "denied";
  }

  /** A view belongs to those who may use one of its tools. */
  listViews(caller: Caller): View[] {
    return this.views.filter((view) => view.tools.some((tool) => this.#allows(tool, caller)));
  }

  /** Hosts keep asking for old URIs, so any hash finds the view. */
  async findView(uri: string, caller: Caller): Promise<View | undefined> {
    const view = this.#viewsByUri.get(uri.split("?")[0]);
    if (!view) return await this.#components?.renderTools.findView(caller.workspace, uri);
    return view.tools.some((tool) => this.#allows(tool, caller)) ? view : undefined;
  }

  listPrompts(caller: Caller): ServedPrompt[] {
    return this.#prompts.filter(({ tool }) => this.#allows(tool, caller));
  }

  findPrompt(name: string, caller: Caller): ServedTool | "unknown" | "denied" {
    const { tool } = this.#prompts.find(({ listing }) => listing.name === name) ?? {};
    return !tool ? "unknown" : this.#allows(tool, caller) ? tool : "denied";
  }

  listResources(caller: Caller): ServedResource[] {
    return this.#resources.filter(({ tool }) => this.#allows(tool, caller));
  }

  /** If the first that matches refuses, no other is a way around it. */
  findResource(uri: string, caller: Caller): (ServedResource & { variables: object }) | "unknown" | "denied" {
    for (const resource of this.#resources) {
      const variables = resource.match(uri);
      if (variables) return this.#allows(resource.tool, caller) ? { ...resource, variables } : "denied";
    }
    return "unknown";
  }

  #allows({ definition }: ServedTool, caller: Caller, page?: PageContext): boolean {
    try {
      if (page && !belongsOn(definition.routes, page)) return false;
      return !definition.allow || isYes(definition.allow(caller));
    } catch (error) {
      this.#log?.({
        event: "error",
        message: `"allow" or "routes" of "${definition.name}" failed, so it refuses: ${traceOf(error)}`,
      });
      return false;
    }
  }
}
