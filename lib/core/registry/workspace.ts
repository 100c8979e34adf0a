import { selectPromotedRenderTools } from "./naming.ts";
import type { ComponentHead } from "./store.ts";

/** One workspace's components, as of its change `sequence`. */
export class Workspace {
  sequence = 0;
  /** How many are not deleted. */
  size = 0;
  /** Oldest update first. */
  readonly #heads = new Map<string, ComponentHead>();
  #owners?: Map<string, ComponentHead>;

  /** Takes in changes, in their order. Those that it has already are passed over. */
  apply(changes: readonly ComponentHead[]): void {
    for (const head of changes) {
      if (head.sequence <= this.sequence) continue;
      this.size += Number(!head.deleted) - Number(this.find(head.name) !== undefined);
      this.#heads.delete(head.name);
      this.#heads.set(head.name, head);
      this.sequence = head.sequence;
      this.#owners = undefined;
    }
  }

  find(name: string): ComponentHead | undefined {
    const head = this.#heads.get(name);
    return head?.deleted ? undefined : head;
  }

  /** The last version that a component of this name had, even if it was deleted. */
  lastVersionOf(name: string): number {
    return this.#heads.get(name)?.version ?? 0;
  }

  /** Newest update first. */
  get components(): ComponentHead[] {
    return [...this.#heads.values()].filter(({ deleted }) => !deleted).reverse();
  }

  /** The component behind each `render_` tool. Listing and dispatch both read this. */
  get owners(): ReadonlyMap<string, ComponentHead> {
    return this.#owners ??= new Map(
      selectPromotedRenderTools(this.components).map(({ toolName, component }) => [toolName, component]),
    );
  }
}
