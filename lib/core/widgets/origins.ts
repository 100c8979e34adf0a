import { CSP_ORIGIN } from "../pages/settings.ts";
import type { Widget } from "./widget.ts";

/** An address whose host is written out. One that a tag completes, or an XML namespace, is no origin. */
const ORIGIN = /(?<!xmlns(?::\w+)?=(?:\\?["']|%2[27]))https?:\/\/[\w.-]+(?::\d+)?(?=[/?#"'\\)\s]|$)/gi;

/** The origins that a widget's template or sample names, from which its images may load. */
export function originsOf({ template, sample }: Widget): string[] {
  const text = `${template.replaceAll("\\/", "/")} ${JSON.stringify(sample ?? {})}`;
  return (text.match(ORIGIN) ?? []).map((origin) => origin.toLowerCase()).filter((origin) => CSP_ORIGIN.test(origin));
}
