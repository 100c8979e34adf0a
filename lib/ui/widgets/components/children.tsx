/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { type ComponentChild, type ComponentType, type Context, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { JsonObject } from "../../../core/json.ts";
import { textOf } from "../../../core/widgets/tree.ts";
import type { NodeProps } from "../context.ts";

/** Finds the component for a node. It comes as context, so that containers need not import each other. */
export const ComponentsContext: Context<(node: JsonObject) => ComponentType<NodeProps>> = createContext<
  (node: JsonObject) => ComponentType<NodeProps>
>(undefined as never);

export function Nodes({ nodes }: { nodes: JsonObject[] }): ComponentChild {
  const componentFor = useContext(ComponentsContext);
  const keys = new Set<string>();
  return nodes.map((node, index) => {
    const Component = componentFor(node);
    // Fields go by their names, so that what was typed stays with its field when the tree changes.
    const wish = `${textOf(node.type)} ${textOf(node.key) || textOf(node.id) || textOf(node.name)}`;
    const key = keys.has(wish) ? `${wish} ${index}` : wish;
    keys.add(key);
    return <Component key={key} node={node} />;
  });
}
