/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { ComponentChild } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../core/errors.ts";
import type { Json } from "../../core/json.ts";
import { parseJsonFile } from "../../core/json_syntax.ts";

interface JsonEditorProps {
  id?: string;
  label: string;
  value: Json | undefined;
  onChange(value: Json | undefined): void;
}

/** Keeps what is typed while it is not JSON, and marks itself invalid so that its form is not sent. */
export function JsonEditor({ id, label, value, onChange }: JsonEditorProps): ComponentChild {
  const [draft, setDraft] = useState<{ text: string; of: Json | undefined; error?: string }>();
  const isCurrent = draft !== undefined && JSON.stringify(draft.of) === JSON.stringify(value);
  const text = isCurrent ? draft.text : JSON.stringify(value, null, 2) ?? "";
  const error = isCurrent ? draft.error : undefined;

  function edit(text: string): void {
    try {
      const of = text.trim() ? parseJsonFile(text, "This", "not_json") : undefined;
      setDraft({ text, of });
      onChange(of);
    } catch (cause) {
      setDraft({ text, of: value, error: messageOf(cause) });
    }
  }

  return (
    <>
      <textarea
        id={id}
        class="code"
        aria-label={label}
        aria-invalid={Boolean(error)}
        spellcheck={false}
        rows={Math.min(text.split("\n").length + 1, 30)}
        value={text}
        onInput={({ currentTarget }) => edit(currentTarget.value)}
      />
      {error && <pre class="notice danger" role="alert">{error}</pre>}
    </>
  );
}
