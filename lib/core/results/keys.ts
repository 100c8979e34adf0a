/** The key in a result's `_meta` of the tree that draws its data. */
export const TREE_KEY = "toolface/widget";

/** Set in a result's `_meta` when its data is not an object, and so travels as `{ result: data }`. */
export const WRAPPED_KEY = "toolface/wrapped";
