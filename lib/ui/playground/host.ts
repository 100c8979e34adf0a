/** The host's side of one view, on the official AppBridge. */
import type { Client, JSONRPCMessage, Tool } from "@modelcontextprotocol/client";
import {
  AppBridge,
  isToolVisibilityModelOnly,
  type McpUiHostContext,
  PostMessageTransport,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import { messageOf } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import type { DisplayMode } from "../../core/pages/settings.ts";
import { HOST_INFO } from "./connection.ts";
import type { SandboxReport } from "./contract.ts";
import { HOST_VARIABLES } from "./host_styles.ts";
import type { Sandbox } from "./sandbox.ts";
import type { Run } from "./use_run.ts";

export type HostEvent =
  | { kind: "message"; from: "view" | "host"; message: JSONRPCMessage }
  | { kind: "report"; report: SandboxReport }
  | { kind: "said" | "context"; content: unknown[] };

export interface Look {
  theme: "light" | "dark";
  width: number;
  displayMode: DisplayMode;
}

export interface ViewOptions {
  client: Client;
  tools: Tool[];
  tool: Tool;
  run: Run;
  html: string;
  look: Look;
  onEvent(event: HostEvent): void;
  onHeight(height: number): void;
  /** The view has its result, or has waited long enough for it. */
  onReady(): void;
  onDisplayMode(mode: DisplayMode): void;
}

export interface HostedView {
  frame: HTMLIFrameElement;
  setLook(look: Look): void;
  close(): void;
}

const DISPLAY_MODES: DisplayMode[] = ["inline", "fullscreen"];
const CAPABILITIES = {
  serverTools: {},
  serverResources: {},
  openLinks: {},
  logging: {},
  message: { text: {} },
  updateModelContext: { text: {}, structuredContent: {} },
  viewState: { maxBytes: 64 * 1024 },
};
const RESULT_WAIT_MS = 200;
const TEARDOWN_MS = 500;

function contextFor({ theme, width, displayMode }: Look): McpUiHostContext {
  const containerDimensions = displayMode === "inline" ? { width } : { width: innerWidth, height: innerHeight };
  return { theme, displayMode, containerDimensions };
}

/** Puts a view in a sandbox, and plays a call to it. */
export function hostView({ frame, loaded }: Sandbox, options: ViewOptions): HostedView {
  const { client, tools, tool, run, html, onEvent } = options;
  const view = frame.contentWindow!;

  const hostContext = {
    ...contextFor(options.look),
    availableDisplayModes: DISPLAY_MODES,
    styles: { variables: HOST_VARIABLES },
    toolInfo: { tool },
    locale: navigator.language,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    platform: "web",
    viewState: run.memory.viewState ?? null,
  } as McpUiHostContext;
  const bridge = new AppBridge(null, HOST_INFO, CAPABILITIES, { hostContext });
  const take = (act: () => unknown): Promise<Record<string, never>> => Promise.resolve().then(act).then(() => ({}));

  bridge.onsizechange = ({ height }) => height !== undefined && options.onHeight(height);
  bridge.onreadresource = (params) => client.readResource(params);
  bridge.onlistresources = (params) => client.listResources(params);
  bridge.oncalltool = (params, { mcpReq: { signal } }) =>
    tools.some((other) => other.name === params.name && isToolVisibilityModelOnly(other))
      ? Promise.reject(new Error(`The visibility of "${params.name}" keeps it from views.`))
      : client.callTool(params, { signal });
  bridge.onmessage = ({ content }) => take(() => onEvent({ kind: "said", content }));
  bridge.onupdatemodelcontext = ({ content, structuredContent = {} }) =>
    take(() =>
      onEvent({ kind: "context", content: content ?? [{ type: "text", text: JSON.stringify(structuredContent) }] })
    );
  bridge.onsetviewstate = ({ state }) => take(() => run.memory.viewState = state as JsonObject | null);
  bridge.onopenlink = ({ url }) =>
    /^(?:https?|mailto|tel):/i.test(url)
      ? take(() => open(url, "_blank", "noreferrer"))
      : Promise.resolve({ isError: true });
  bridge.onrequestdisplaymode = ({ mode: wanted }) => {
    const mode = DISPLAY_MODES.includes(wanted) ? wanted : "inline";
    options.onDisplayMode(mode);
    return Promise.resolve({ mode });
  };

  /** A view answers its messages in order. */
  const hasCaughtUp = (): Promise<unknown> => bridge.request({ method: "ping" }).catch(() => {});

  let isRunning = false;
  bridge.oninitialized = () => {
    isRunning = true;
    const waiting = setTimeout(options.onReady, RESULT_WAIT_MS);
    bridge.sendToolInput({ arguments: run.input }).then(() => run.result).then(
      (result) => bridge.sendToolResult(result),
      (error) => bridge.sendToolCancelled({ reason: messageOf(error) }),
    ).then(() => hasCaughtUp()).then(() => (clearTimeout(waiting), options.onReady()), () => {});
  };

  const listening = new AbortController();
  const note = (from: "view" | "host", message: JSONRPCMessage): void => {
    if (!("method" in message && message.method.includes("/sandbox-"))) onEvent({ kind: "message", from, message });
  };
  addEventListener("message", ({ source, data }) => {
    if (source !== view) return;
    if (data?.toolface) onEvent({ kind: "report", report: data });
    else if (data?.jsonrpc && typeof (data.method ?? "") === "string") note("view", data);
  }, listening);
  const transport = new PostMessageTransport(view, view);
  const send = transport.send.bind(transport);
  transport.send = (message) => (note("host", message), send(message));
  Promise.all([bridge.connect(transport), loaded]).then(() => bridge.sendSandboxResourceReady({ html })).catch(
    () => {},
  );

  return {
    frame,
    setLook: (look) => bridge.setHostContext({ ...hostContext, ...contextFor(look) }),
    close() {
      listening.abort();
      frame.hidden = true;
      const teardown = isRunning && frame.isConnected
        ? bridge.teardownResource({}, { timeout: TEARDOWN_MS })
        : undefined;
      Promise.resolve(teardown).catch(() => {}).then(() => (frame.remove(), bridge.close()));
    },
  };
}
