import type { DisplayMode } from "../../core/pages/settings.ts";
import { openBridge } from "./bridge.ts";
import { type HostCapabilities, type HostContext, PROTOCOL_VERSION, type WireResult } from "./protocol.ts";
import { readResult, type Session, type ViewState } from "./session.ts";
import { watchSize } from "./size.ts";
import { applyTheme } from "./theme.ts";

/** What the server writes into a view's document. */
export interface Boot {
  app: { name: string; version: string };
  displayModes?: DisplayMode[];
  /** An agent's component, for the page that runs one. */
  code?: string;
  /** A call that the server has drawn already. The page then has no host. */
  state?: Partial<ViewState>;
}

/** Ties a session to the host in the parent window. */
export function connect(session: Session, { app, displayModes }: Boot): void {
  const { update } = session;
  const changeContext = (changes: HostContext): void => {
    const context = { ...session.state.context, ...changes };
    applyTheme(context);
    update({ context });
  };
  const takeInput = (status: "streaming" | "running") => (params: { arguments?: unknown }) =>
    update({ status, input: params.arguments ?? {}, error: undefined });

  const bridge = openBridge({
    "ui/notifications/tool-input-partial": takeInput("streaming"),
    "ui/notifications/tool-input": takeInput("running"),
    "ui/notifications/tool-result": (result: WireResult) => update(readResult(result)),
    "ui/notifications/tool-cancelled": ({ reason }: { reason?: string }) =>
      update({ status: "cancelled", error: reason }),
    "ui/notifications/host-context-changed": changeContext,
    "ui/resource-teardown": () => session.onTeardown?.(),
    "ping": () => {},
  });

  const ready = bridge.request<{ hostContext: HostContext; hostCapabilities?: HostCapabilities }>("ui/initialize", {
    appInfo: app,
    appCapabilities: { availableDisplayModes: displayModes },
    protocolVersion: PROTOCOL_VERSION,
  }).then(({ hostContext, hostCapabilities = {} }) => {
    update({ capabilities: hostCapabilities });
    changeContext(hostContext);
    bridge.notify("ui/notifications/initialized");
    watchSize((size) => bridge.notify("ui/notifications/size-changed", size));
  });
  ready.catch((error) => update({ status: "error", error: `The host refused the view: ${error.message}` }));

  session.ask = async (action, isOffered, method, params) => {
    await ready;
    if (!isOffered(session.state)) throw new Error(`This host cannot ${action}.`);
    return bridge.request(method, params);
  };
}
