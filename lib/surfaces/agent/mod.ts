/**
 * An app's tools for the Claude Agent SDK, in process. You pass the SDK's `query` in; Toolface does not depend on it.
 *
 * @module
 */
export type { AgentOptions, AgentSettings, McpServerAddress, QuerySettings } from "./contract.ts";
export { agentOptions } from "./options.ts";
export { queryApp } from "./query.ts";
export { widgetIn } from "./results.ts";
