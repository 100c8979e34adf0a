import type { JsonObject } from "../json.ts";
import { ACTIONS_KEY, ICONS_KEY } from "../results/keys.ts";
import { iconsIn } from "../widgets/icons.ts";
import { type Outcome, treeOf } from "./outcome.ts";
import type { ServedTool } from "./served_tool.ts";

/** What views need beside a tree in order to draw it and act on it. */
export interface Dressing {
  /** The tool for each type of action that the app handles. */
  actions?: JsonObject;
  /** The shapes of those of `names` that views lack, if any. */
  findIcons?(names: string[]): Promise<JsonObject | undefined>;
}

/** Adds to a result's `_meta`. It travels there and not in the view's document, which hosts cache. */
export async function dress(outcome: Outcome, tool: ServedTool, { actions, findIcons }: Dressing): Promise<Outcome> {
  const tree = treeOf(outcome);
  if (outcome.status !== "ok" || (!tree && tool.definition.page === undefined)) return outcome;
  const icons = tree && await findIcons?.(iconsIn(tree));
  return {
    ...outcome,
    meta: { ...outcome.meta, ...(actions && { [ACTIONS_KEY]: actions }), ...(icons && { [ICONS_KEY]: icons }) },
  };
}
