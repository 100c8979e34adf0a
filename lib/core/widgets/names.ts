/** How widgets are named as tools, and found by the tools that name them. */
import { ToolfaceError } from "../errors.ts";
import { quote } from "../json.ts";
import { suggest } from "../text.ts";
import { MAX_NAME_LENGTH, RENDER_TOOL_PREFIX } from "../tools/names.ts";
import type { Widget } from "./widget.ts";

export interface NamedWidgets {
  named: Map<string, Widget>;
  warnings: string[];
  problems: ToolfaceError[];
}

/** "Flight Tracker" is `flight_tracker`. Returns nothing for a name with no ASCII letter or digit. */
export function widgetToolName(name: string): string | undefined {
  const toolName = name.trim().normalize("NFKD").toLowerCase().replace(/[\s-]/g, "_").replace(/\W/g, "").replace(
    /^\d/,
    "_$&",
  );
  return /[a-z\d]/.test(toolName) ? toolName : undefined;
}

function stemOf(file = ""): string {
  return file.split(/[\\/]/).at(-1)!.replace(/\.widget$/i, "");
}

function placeOf(widget: Widget): string {
  return widget.file ?? `the widget ${quote(widget.name)}`;
}

/** Gives each widget a tool name that no other widget has, and that is not `taken` by a tool. */
export function nameWidgets(widgets: readonly Widget[], taken: ReadonlySet<string> = new Set()): NamedWidgets {
  const result: NamedWidgets = { named: new Map(), warnings: [], problems: [] };
  const wishes = widgets.map((widget) => widgetToolName(widget.name));
  const counts = new Map<string | undefined, number>();
  for (const wish of wishes) counts.set(wish, (counts.get(wish) ?? 0) + 1);

  const objectionTo = (wish: string | undefined): string | undefined => {
    if (wish === undefined) return "has no ASCII letter or digit";
    if (wish.length > MAX_NAME_LENGTH) return `is over ${MAX_NAME_LENGTH} characters long`;
    if (wish.startsWith(RENDER_TOOL_PREFIX)) {
      return `would start with "${RENDER_TOOL_PREFIX}", which is kept for components`;
    }
    if (taken.has(wish) || counts.get(wish)! > 1) {
      return `gives "${wish}", as another ${taken.has(wish) ? "tool" : "widget"}'s does`;
    }
  };

  widgets.forEach((widget, index) => {
    const objection = objectionTo(wishes[index]);
    const chosen = objection ? widgetToolName(stemOf(widget.file)) ?? wishes[index] : wishes[index];
    const name = chosen?.startsWith(RENDER_TOOL_PREFIX) ? `widget_${chosen}` : chosen;
    const refuse = (problem: string): void => void result.problems.push(new ToolfaceError("name_conflict", problem));
    if (name === undefined || name.length > MAX_NAME_LENGTH) {
      return refuse(
        `${placeOf(widget)}: The name ${
          quote(widget.name)
        } ${objection}, and the file's name will not do either. Rename one.`,
      );
    }
    const rival = result.named.get(name);
    if (rival || taken.has(name)) {
      return refuse(
        `${rival ? placeOf(rival) : "A tool of the app"} and ${
          placeOf(widget)
        } would both be the tool "${name}". Rename one.`,
      );
    }
    result.named.set(name, widget);
    if (objection) {
      result.warnings.push(
        `${placeOf(widget)}: The name ${quote(widget.name)} ${objection}, so its tool is "${name}".`,
      );
    }
  });
  return result;
}

/** The widget that `reference` means: by its file's name or path, or else by its own name. */
export function findWidget(widgets: readonly Widget[], reference: string, user: string): Widget {
  const asPath = (path = ""): string => `/${path.replaceAll("\\", "/").replace(/^\.\/|\.widget$/gi, "")}`;
  const wanted = widgetToolName(reference) ?? reference;
  const found = [
    widgets.filter(({ file }) => asPath(file).endsWith(asPath(reference))),
    widgets.filter(({ name }) => (widgetToolName(name) ?? name) === wanted),
    widgets.filter(({ file }) => widgetToolName(stemOf(file)) === wanted),
  ].find((matches) => matches.length > 0) ?? [];
  if (found.length === 1) return found[0];
  const advice = found.length
    ? `, which could be ${found.map(placeOf).join(" or ")}. Give the file's path.`
    : widgets.length
    ? `, which was not found.${suggest(reference, widgets.flatMap(({ name, file }) => [name, stemOf(file)]))}`
    : ', but the app has no widgets. Set "widgetsDir".';
  throw new ToolfaceError("widget_not_found", `${user} names the widget ${quote(reference)}${advice}`);
}
