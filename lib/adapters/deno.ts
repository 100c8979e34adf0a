/**
 * Loads and serves apps on Deno. It shares all its code with `@toolface/core/node`, through `node:` modules.
 *
 * @module
 */
export * from "./node.ts";
