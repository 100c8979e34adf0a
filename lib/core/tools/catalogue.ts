import type { View } from "../pages/views.ts";
import type { Caller } from "./caller.ts";
import { type Log, traceOf } from "./log.ts";
import type { ServedTool, ToolDescriptor } from "./served_tool.ts";

/** An app's tools. Listing and calling both read it, so the tool that an agent sees is the tool that it calls. */
export class Catalogue {
  readonly views: readonly View[];
  readonly #viewsByUri: ReadonlyMap<string, View>;
  readonly #tools: ReadonlyMap<string, ServedTool>;
  readonly #log?: Log;

  constructor(tools: readonly ServedTool[], views: readonly View[], log?: Log) {
    this.views = views;
    this.#viewsByUri = new Map(views.map((view) => [view.source.uri, view]));
    this.#tools = new Map(tools.map((tool) => [tool.descriptor.name, tool]));
    this.#log = log;
    for (const name of this.#tools.keys()) log?.({ event: "register", name });
  }

  get size(): number {
    return this.#tools.size;
  }

  list(caller: Caller): ToolDescriptor[] {
    return [...this.#tools.values()].filter((tool) => this.#allows(tool, caller)).map((tool) => tool.descriptor);
  }

  find(name: string, caller: Caller): ServedTool | "unknown" | "denied" {
    const tool = this.#tools.get(name);
    return !tool ? "unknown" : this.#allows(tool, caller) ? tool : "denied";
  }

  /** A view belongs to those who may use one of its tools. */
  listViews(caller: Caller): View[] {
    return this.views.filter((view) => view.tools.some((tool) => this.#allows(tool, caller)));
  }

  /** Hosts keep asking for old URIs, so any hash finds the view. */
  findView(uri: string, caller: Caller): View | undefined {
    const view = this.#viewsByUri.get(uri.split("?")[0]);
    return view?.tools.some((tool) => this.#allows(tool, caller)) ? view : undefined;
  }

  /** Anything but `true` refuses: a promise, for one, is truthy whatever it holds. */
  #allows({ definition }: ServedTool, caller: Caller): boolean {
    try {
      const answer: unknown = definition.allow ? definition.allow(caller) : true;
      if (!(answer instanceof Promise)) return answer === true;
      answer.catch(() => {});
      throw new TypeError('It must not be async. Look up rights in "authenticate", and put them in the caller.');
    } catch (error) {
      this.#log?.({
        event: "error",
        message: `"allow" of "${definition.name}" failed, so it refuses: ${traceOf(error)}`,
      });
      return false;
    }
  }
}
