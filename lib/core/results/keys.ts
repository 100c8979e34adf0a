/** The key in a result's `_meta` of the tree that draws its data. */
export const TREE_KEY = "toolface/widget";

/** Set in a result's `_meta` when its data is not an object, and so travels as `{ result: data }`. */
export const WRAPPED_KEY = "toolface/wrapped";

/** The key in a result's `_meta` of the Lucide icons that its tree uses. */
export const ICONS_KEY = "toolface/icons";

/** The key in a result's `_meta` of the tool for each type of action that the app handles. */
export const ACTIONS_KEY = "toolface/actions";

/** The key in a result's `_meta` of the code of the `tsx` component that is previewed. */
export const COMPONENT_KEY = "toolface/component";

/** In the Agent SDK, the key in a result's `_meta` of what MCP sends as `structuredContent`. */
export const DATA_KEY = "toolface/data";
