import { type Context, createContext } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { isObject } from "../../core/json.ts";
import { textOf } from "../../core/widgets/tree.ts";
import { useWidget, type WidgetAction } from "./context.ts";
import { fieldsAround, validate, withValues } from "./fields.ts";
import { oneOf, type Prop } from "./style/css.ts";

export interface Trigger {
  id: string;
  /** Whether there is an action to send. */
  exists: boolean;
  /** Whether to show that it is under way. */
  isLoading: boolean;
  fire(source: Element, label: string): void;
}

interface Behaviour {
  /** What `loadingBehavior: "auto"` means here. */
  loading: "self" | "container" | "none";
  /** Whether the form must be valid first. */
  submits?: boolean;
  /** Whether it may be sent again before it is answered, as a change must be. */
  overlaps?: boolean;
}

/** The way to submit the form that a component is in. */
export const SubmitContext: Context<Trigger | undefined> = createContext<Trigger | undefined>(undefined);

/** The second click of a double click is no new wish, however quickly the first was answered. */
export function isRepeat(event: Event): boolean {
  return (event as MouseEvent).detail > 1 || (event as KeyboardEvent).repeat === true;
}

export function useAction(config: Prop, { loading, submits, overlaps }: Behaviour): Trigger {
  const { dispatch } = useWidget();
  const [isLoading, setLoading] = useState(false);
  // State would be too late for a second event in the same tick.
  const isPending = useRef(false);
  const { type, payload, handler, loadingBehavior } = isObject(config) ? config : {} as Record<string, Prop>;

  async function fire(source: Element, label: string): Promise<void> {
    const form = source.closest("[data-form]");
    if (!textOf(type) || (isPending.current && !overlaps) || (submits && form && !validate(form))) return;
    const [given, fields] = [isObject(payload) ? payload : {}, fieldsAround(source)];
    const action: WidgetAction = { type: textOf(type), payload: withValues(given, fields) };
    if (handler === "client" || handler === "server") action.handler = handler;
    const shareable = withValues(given, fields.filter((field) => field.type !== "password"));
    const shown = oneOf("self container none", loadingBehavior) ?? loading;
    isPending.current = true;
    setLoading(shown !== "none");
    await dispatch(action, { label, shareable }, shown === "container");
    isPending.current = false;
    setLoading(false);
  }

  return { id: useId(), exists: textOf(type) !== "", isLoading, fire };
}
