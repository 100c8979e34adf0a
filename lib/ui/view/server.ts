import { h } from "preact";
import { renderToString } from "preact-render-to-string";
import { type PageModule, Root } from "./root.ts";
import { createSession, type ViewState } from "./session.ts";

/** A page's first paint. It is bundled with the page, so that both use one Preact. */
export function renderToHtml(page: PageModule, state?: Partial<ViewState>): string {
  return renderToString(h(Root, { session: createSession(state), page }));
}
