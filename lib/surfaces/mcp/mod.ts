/**
 * MCP on web-standard APIs: a `Request → Response` handler for any framework, JWT authentication, and widget tools for a server
 * that exists already.
 *
 * @module
 */
export { createMcpHandler, type McpHandler, type McpHandlerOptions } from "./http.ts";
export { jwtAuth, type JwtAuthOptions } from "./jwt.ts";
export { generateWidgetTools, type WidgetToolsOptions } from "./widget_tools.ts";
