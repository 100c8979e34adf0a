/**
 * What a page uses to talk to its host.
 *
 * @module
 */
export {
  type Host,
  type InputOf,
  type OutputOf,
  type ToolCaller,
  type ToolState,
  useCallTool,
  useHost,
  useTool,
  useViewState,
} from "./view/hooks.ts";
export type { HostCapabilities, HostContext } from "./view/protocol.ts";
export type { ToolStatus } from "./view/session.ts";
