/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { ComponentChild } from "preact";
import { useId, useMemo, useRef, useState } from "preact/hooks";
import { messageOf } from "../../core/errors.ts";
import { isObject, type JsonObject } from "../../core/json.ts";
import { nodesOf, textOf } from "../../core/widgets/tree.ts";
import { ComponentsContext, Nodes } from "./components/children.tsx";
import { Glyph } from "./components/icon.tsx";
import { componentFor } from "./components/mod.ts";
import { type Gesture, type WidgetAction, WidgetContext, type WidgetScope } from "./context.ts";
import type { Icons } from "./icons.ts";
import type { Theme } from "./style/colors.ts";
import { classes } from "./style/css.ts";

/** What comes of an action. */
export interface Reply {
  /** Takes the place of the tree that is shown. */
  tree?: JsonObject;
  icons?: Icons;
  /** A line to show beneath the widget. */
  note?: string;
}

export interface TreeProps {
  tree: JsonObject;
  /** Default: that of the page around it. */
  theme?: Theme;
  /** Whether an MCP Apps host's variables override the colours and fonts. */
  hostTheme?: Theme | true;
  icons?: Icons;
  /** Keeps ids apart among trees that are rendered separately into one page. */
  idPrefix?: string;
  onAction?(action: WidgetAction, gesture: Gesture): Promise<Reply | undefined>;
}

const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}]/gu;

/** What must be known of the whole tree before any part is drawn. */
function survey(tree: JsonObject): { labelled: Set<string>; dir: "rtl" | "ltr" } {
  const nodes = nodesOf(tree);
  const text = nodes.map((node) => textOf(node.value) + textOf(node.label)).join("");
  // One name in Hebrew should not mirror an English card, so the majority decides.
  const isMirrored = (text.match(RIGHT_TO_LEFT)?.length ?? 0) * 2 > (text.match(/\p{L}/gu)?.length ?? 0);
  return {
    labelled: new Set(nodes.filter(({ type }) => type === "Label").map((label) => textOf(label.fieldName))),
    dir: isMirrored ? "rtl" : "ltr",
  };
}

/** Draws a tree, and sees its actions through. The stylesheet is the caller's to add. */
export function Tree({ tree: given, theme, hostTheme, icons, onAction, idPrefix = "" }: TreeProps): ComponentChild {
  const id = idPrefix + useId();
  const [answer, setAnswer] = useState<Reply & { to?: string; error?: string }>({});
  const [blockers, setBlockers] = useState(0);
  const order = useRef({ sent: 0, shown: 0 }).current;
  // Another tree from outside outdates the replies to the one before. An equal one, made anew, does not.
  const identity = useMemo(() => JSON.stringify(given), [given]);
  const reply = answer.to === identity ? answer : {};
  const tree = reply.tree ?? (isObject(given) ? given : {});
  const { labelled, dir } = useMemo(() => survey(tree), [tree]);

  const dispatch: WidgetScope["dispatch"] = async (action, gesture, blocks) => {
    if (!onAction || blockers > 0) return;
    const number = ++order.sent;
    const show = (news: Reply & { error?: string }): void =>
      setAnswer((before) => ({
        ...(before.to === identity && { tree: before.tree, icons: before.icons }),
        ...news,
        to: identity,
      }));
    show({});
    if (blocks) setBlockers((count) => count + 1);
    try {
      const { tree, icons, note } = await onAction(action, gesture) ?? {};
      // A slow reply must not undo a later one's tree.
      if (tree && number > order.shown) order.shown = number;
      show(order.shown === number ? { tree, icons, note } : { note });
    } catch (error) {
      show({ error: messageOf(error) });
    }
    if (blocks) setBlockers((count) => count - 1);
  };

  const scope = {
    id,
    labelled,
    dispatch,
    theme: theme ?? (hostTheme === true ? undefined : hostTheme),
    icons: { ...icons, ...reply.icons },
  };
  return (
    <WidgetContext.Provider value={scope}>
      <div class={classes("tf", hostTheme && !theme && "tf-hosted")} data-scheme={theme} dir={dir}>
        <div class={classes("tf-frame", blockers > 0 && "tf-inert")} aria-busy={blockers > 0 || undefined}>
          <ComponentsContext.Provider value={componentFor}>
            <Nodes nodes={[tree]} />
          </ComponentsContext.Provider>
        </div>
        {reply.error && (
          <div class="tf-note" role="alert">
            <Glyph name="circle-alert" size={15} />
            {reply.error}
          </div>
        )}
        {reply.note && (
          <div class="tf-note" role="status">
            <Glyph name="check" size={15} />
            {reply.note}
          </div>
        )}
      </div>
    </WidgetContext.Provider>
  );
}

export function Styles({ css }: { css: string }): ComponentChild {
  // As a child, the text would be escaped on a server, and `>` would no longer be a selector.
  // deno-lint-ignore react-no-danger
  return <style dangerouslySetInnerHTML={{ __html: css }} />;
}
