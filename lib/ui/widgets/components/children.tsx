/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { type ComponentChild, type ComponentType, type Context, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { JsonObject } from "../../../core/json.ts";
import { textOf } from "../../../core/widgets/tree.ts";
import type { NodeProps } from "../context.ts";
import type { Prop } from "../style/css.ts";

/** Finds the component for a node. It comes as context, so that containers need not import each other. */
export const ComponentsContext: Context<(node: JsonObject) => ComponentType<NodeProps>> = createContext<
  (node: JsonObject) => ComponentType<NodeProps>
>(undefined as never);

/**
 * Gives each of some siblings a key that stays the same when others come and go, so that what the user has entered
 * stays where it is. Those that share a name are told apart by their order.
 */
export function keyMaker(): (...name: Prop[]) => string {
  const counts = new Map<string, number>();
  return (...parts) => {
    const name = parts.map(textOf).join();
    return `${name} ${counts.set(name, (counts.get(name) ?? 0) + 1).get(name)}`;
  };
}

export function Nodes({ nodes }: { nodes: JsonObject[] }): ComponentChild {
  const componentFor = useContext(ComponentsContext);
  const keyOf = keyMaker();
  return nodes.map((node) => {
    const Component = componentFor(node);
    return <Component key={keyOf(node.type, node.key ?? node.id ?? node.name)} node={node} />;
  });
}
