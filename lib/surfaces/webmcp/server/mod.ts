/**
 * WebMCP on the server: the manifest and the invoker, as `Request → Response` handlers for any framework.
 *
 * @module
 */
export { createWebMcpHandlers, type WebMcpHandlerOptions, type WebMcpHandlers } from "./handlers.ts";
