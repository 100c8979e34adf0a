/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { ComponentChild } from "preact";
import { useState } from "preact/hooks";
import { isObject, type Json } from "../../core/json.ts";
import { shapeOf } from "../../core/schema/shape.ts";
import type { JsonSchema } from "../../core/schema/types.ts";
import { Choice, Icon, JsonText, Panel } from "./controls.tsx";
import { Fields } from "./form.tsx";
import { JsonEditor } from "./json_editor.tsx";

interface InputPanelProps {
  /** As the tool lists it. */
  schema: JsonSchema;
  /** With its references gathered. */
  root: JsonSchema;
  value: Json | undefined;
  onChange(value: Json | undefined): void;
  onReset?(): void;
  onCall(): void;
  onCancel?(): void;
}

export function InputPanel(
  { schema, root, value, onChange, onReset, onCall, onCancel }: InputPanelProps,
): ComponentChild {
  const [mode, setMode] = useState("form");
  const shape = shapeOf([root], root);
  const isUsable = isObject(value);

  function submit(event: Event): void {
    event.preventDefault();
    const invalid = (event.currentTarget as Element).querySelector<HTMLElement>("[aria-invalid=true]");
    if (invalid) invalid.focus();
    else if (isUsable) onCall();
  }

  const footer = (
    <>
      <button type="submit" class="primary" title="Ctrl+Enter" disabled={!isUsable}>
        <Icon name="play" /> Call
      </button>
      {onCancel && <button type="button" onClick={onCancel}>Cancel</button>}
      {onReset && <button type="button" class="quiet" onClick={onReset}>Reset to the sample</button>}
    </>
  );
  const modes = (
    <Choice
      label="Editor"
      options={[["form", "Form"], ["json", "JSON"], ["schema", "Schema"]]}
      value={mode}
      onChange={setMode}
    />
  );
  return (
    <form
      class="contents"
      noValidate
      onSubmit={submit}
      onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit(event)}
    >
      <Panel name="input" title="Input" controls={modes} footer={footer}>
        {mode === "schema"
          ? <JsonText value={schema} />
          : mode === "json" || !isUsable
          ? <JsonEditor label="The input as JSON" value={value} onChange={onChange} />
          : Object.keys(shape.fields).length
          ? <Fields root={root} shape={shape} value={value} onChange={onChange} />
          : <p class="empty">This tool declares no arguments.</p>}
        {!isUsable && <p class="notice danger" role="alert">The input must be an object.</p>}
      </Panel>
    </form>
  );
}
