/**
 * Tools that call an HTTP API. They work on every surface.
 *
 * @module
 */
export { httpTool, type HttpToolDefinition } from "./http_tool.ts";
