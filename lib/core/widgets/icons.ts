import type { JsonObject } from "../json.ts";
import { nodesOf, objectsIn } from "./tree.ts";

/** What the `lucide` package exports an icon as: `lucide:circle-x` is `CircleX`. */
export function lucideName(name: string): string {
  return name.replace(/^lucide:/, "").replace(/(?:^|[-_ ])(\w)/g, (_, letter) => letter.toUpperCase());
}

/** The names of the icons that a tree shows. */
export function iconsIn(tree: JsonObject): string[] {
  const names = nodesOf(tree).flatMap((
    node,
  ) => [node.type === "Icon" ? node.name : null, node.iconStart, node.iconEnd, objectsIn(node.status)[0]?.icon]);
  return [...new Set(names.filter((name) => typeof name === "string"))];
}
