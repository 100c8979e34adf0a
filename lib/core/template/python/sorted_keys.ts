import { type JsonObject, setOwn } from "../../json.ts";
import { compareText } from "./strings.ts";

const MAX_MOULDS = 256;
const MAX_KEYS = 32;
const MAX_KEY_LENGTH = 64;

/** Data repeats a few sets of keys, and copying an object that has them is far faster than sorting and adding them. */
const moulds = new Map<string, { keys: string[]; mould: JsonObject }>();

/** A new object that has `keys` as its own, in sorted order, all set to null. */
export function objectWithSortedKeys(keys: string[]): JsonObject {
  const last = keys[keys.length - 1];
  const known = moulds.get(last);
  if (known && haveSameItems(known.keys, keys)) return Object.assign({}, known.mould);
  const mould: JsonObject = {};
  for (const key of keys.toSorted(compareText)) setOwn(mould, key, null);
  if (keys.length > MAX_KEYS || keys.some((key) => key === "__proto__" || key.length > MAX_KEY_LENGTH)) return mould;
  if (moulds.size >= MAX_MOULDS) moulds.clear();
  moulds.set(last, { keys, mould });
  return Object.assign({}, mould);
}

function haveSameItems(left: string[], right: string[]): boolean {
  if (left.length !== right.length) return false;
  for (let index = 0; index < left.length; index++) if (left[index] !== right[index]) return false;
  return true;
}
