import { Eta } from "eta/core";
import type { Boot } from "../../ui/view/connect.ts";

export interface DocumentParts {
  title: string;
  lang: string;
  head?: string;
  css?: string;
  /** The first paint. */
  body?: string;
  script?: string;
  boot?: Boot;
}

/** With `:where`, any rule of the page's own wins. Hosts may send none of the variables. */
const BASE_CSS = ":where(html){color-scheme:light dark}" +
  ":where(body){margin:0;font-family:var(--font-sans,system-ui,sans-serif);line-height:1.5;" +
  "color:var(--color-text-primary,CanvasText)}" +
  "#root{display:flow-root}" +
  ".toolface-notice{display:grid;padding:12px 16px;border:1px solid #8885;border-radius:12px;font-size:14px;" +
  "white-space:pre-wrap;overflow-wrap:anywhere}";

const SHELL = [
  "<!doctype html>",
  '<html lang="<%= it.lang %>"><head><meta charset="utf-8">',
  '<meta name="viewport" content="width=device-width,initial-scale=1">',
  "<title><%= it.title %></title><style><%~ it.css %></style><%~ it.head %></head>",
  '<body><div id="root"><%~ it.body %></div>',
  '<% if (it.script) { %><script type="application/json" id="toolface-boot"><%~ it.boot %></script>',
  "<script><%~ it.script %></script><% } %></body></html>",
].join("");

const eta = new Eta();
const shell = eta.compile(SHELL);

/** A whole HTML document, with everything inline. */
export function writeDocument(
  { title, lang, head = "", css = "", body = "", script = "", boot }: DocumentParts,
): string {
  return eta.render(shell, {
    title,
    lang,
    head,
    body,
    css: (BASE_CSS + css).replace(/<\/(?=style)/gi, "<\\/"),
    boot: JSON.stringify(boot ?? null).replaceAll("<", "\\u003c"),
    // `</script` ends the element, and `<script` after `<!--` keeps it from ending. Escaping the "s" means the
    // same in a string, a regular expression and a name, as escaping the "<" would not.
    script: script.replace(/(?<=<\/?)s(?=cript)/gi, (letter) => (letter === "s" ? "\\u0073" : "\\u0053")),
  });
}
