import { eventually } from "../support/apps.ts";

/** The browser's agent. The polyfill wants its input `encode`d as JSON text. */
export function agentOn(page, encode = (input) => input) {
  const names = () =>
    page.evaluate(async () => (await document.modelContext.getTools()).map(({ name }) => name).sort());
  const call = (name, input = {}) =>
    page.evaluate(async ([name, input]) => {
      const tool = (await document.modelContext.getTools()).find((tool) => tool.name === name);
      globalThis.lastCall = new AbortController();
      return document.modelContext.executeTool(tool, input, { signal: lastCall.signal });
    }, [name, encode(input)]);
  return {
    call,
    error: async (name, input?) => JSON.parse(await call(name, input)).error,
    cancel: () => page.evaluate(() => lastCall.abort()),
    sees: (expected) => eventually(async () => String(await names()) === String(expected)),
  };
}
