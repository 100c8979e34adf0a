const propsSchema = { type: "object", properties: { title: { type: "string" } }, required: ["title"] };

/** Arguments for `component_register`. The widget shows `says` and its title. */
export function widgetDraft(name, says = name, more = {}) {
  const source = `{"type":"Card","children":[{"type":"Title","value":{{ (${
    JSON.stringify(says)
  } ~ ": " ~ title) | tojson }}}]}`;
  return { name, description: `Shows ${name}.`, kind: "widget", propsSchema, source, ...more };
}

export function tsxDraft(name, says = name, more = {}) {
  const source = `import { useState } from "preact/hooks";
import { useHost } from "@toolface/core/view";
export default function Counter({ title }: { title: string }) {
  const [count, setCount] = useState(0);
  return <button title="</script>" onClick={() => setCount(count + 1)}>${says}: {title} {count} {useHost().context.theme}</button>;
}`;
  return { name, description: `Shows ${name}.`, kind: "tsx", propsSchema, source, ...more };
}

/** Counts a client's notifications that the tools have changed. */
export async function watchTools(kind, { client }) {
  const seen = { count: 0 };
  client.fallbackNotificationHandler = ({ method }) =>
    Promise.resolve(void (method === "notifications/tools/list_changed" && seen.count++));
  if (kind === "v2 on 2026") await client.listen({ toolsListChanged: true });
  return seen;
}
