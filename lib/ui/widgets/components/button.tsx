/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { ComponentChild } from "preact";
import { useContext } from "preact/hooks";
import { textOf } from "../../../core/widgets/tree.ts";
import { isRepeat, SubmitContext, type Trigger, useAction } from "../actions.ts";
import type { NodeProps } from "../context.ts";
import { pick } from "../style/css.ts";
import { controlLook } from "./field.ts";
import { Glyph, ICON_SIZES } from "./icon.tsx";
import { toneStyle } from "./text.tsx";

export function Button({ node }: NodeProps): ComponentChild {
  const form = useContext(SubmitContext);
  const own = useAction(node.onClickAction, { loading: "self", submits: Boolean(node.submit) });
  const triggers = node.submit && form ? [own, form] : [own];
  const fire: Trigger["fire"] = (source, label) => triggers.forEach((trigger) => trigger.fire(source, label));
  return <ButtonFace node={node} trigger={{ ...own, fire, isLoading: triggers.some(({ isLoading }) => isLoading) }} />;
}

export function ButtonFace({ node, trigger }: NodeProps & { trigger: Trigger }): ComponentChild {
  const label = textOf(node.label);
  const name = label || textOf(node.iconStart ?? node.iconEnd).replace(/^\w+:/, "").replaceAll("-", " ") || "Button";
  const isPlain = [node.color ?? node.style, node.variant].includes("secondary");
  const look = controlLook(
    { ...node, variant: isPlain && node.variant === "solid" ? "soft" : node.variant ?? null },
    isPlain ? "soft" : "solid",
    "tf-button",
    !label && "tf-uniform",
    label.length > 16 && "tf-long",
  );
  const size = pick(ICON_SIZES, node.iconSize) ?? (label ? 16 : 18);
  return (
    <button
      type="button"
      class={look.class}
      style={{
        ...look.style,
        ...toneStyle(node.color),
        aspectRatio: node.uniform && label.length <= 2 ? "1" : undefined,
      }}
      data-submit={node.submit ? "" : undefined}
      disabled={Boolean(node.disabled)}
      aria-label={label ? undefined : name}
      aria-busy={trigger.isLoading || undefined}
      onClick={(event) => isRepeat(event) || trigger.fire(event.currentTarget, name)}
    >
      {textOf(node.iconStart) && <Glyph name={node.iconStart} size={size} />}
      {label && <span>{label}</span>}
      {textOf(node.iconEnd) && <Glyph name={node.iconEnd} size={size} />}
    </button>
  );
}
