/** @jsxRuntime automatic */
/** @jsxImportSource preact */
/** A form that is made from a schema. What no control fits is edited as JSON. */
import type { ComponentChild } from "preact";
import { useId } from "preact/hooks";
import { getOwn, isObject, type Json, type JsonObject } from "../../core/json.ts";
import { exampleOf } from "../../core/schema/example.ts";
import { type Shape, shapeOf } from "../../core/schema/shape.ts";
import type { JsonSchema } from "../../core/schema/types.ts";
import { Icon } from "./controls.tsx";
import { JsonEditor } from "./json_editor.tsx";

interface FieldProps<Value = Json | undefined> {
  /** The whole schema, with its references gathered. */
  root: JsonSchema;
  shape: Shape;
  value: Value;
  onChange(value: Json | undefined): void;
}

interface Labelled {
  label: string;
  isRequired: boolean;
  onRemove?(): void;
}

export function Fields({ root, shape, value, onChange }: FieldProps<JsonObject>): ComponentChild {
  return Object.entries(shape.fields).map(([name, schema]) => (
    <Field
      key={name}
      root={root}
      shape={shapeOf([schema], root)}
      label={name}
      isRequired={shape.required.includes(name)}
      value={getOwn(value, name)}
      onChange={(next) => onChange(JSON.parse(JSON.stringify({ ...value, [name]: next })))}
    />
  ));
}

function Field(props: FieldProps & Labelled): ComponentChild {
  const { root, shape, label, isRequired, value, onChange } = props;
  const id = useId();
  const description = shape.keyword("description");
  const isList = shape.type === "array" && shape.items.length === 1 && Array.isArray(value ?? []);
  const isGroup = shape.type === "object" && Object.keys(shape.fields).length > 0 && isObject(value ?? {});
  const remove = props.onRemove ??
    ((isList || isGroup) && !isRequired && value !== undefined ? () => onChange(undefined) : undefined);
  const items = isList ? value as Json[] | undefined ?? [] : [];
  const blank = (schemas: Shape["items"]): Json => exampleOf(root, { isBrief: true, of: schemas });
  const add = isList
    ? () => onChange([...items, structuredClone(items.at(-1)) ?? blank(shape.items)])
    : isGroup && value === undefined
    ? () => onChange(blank([{ type: "object", properties: shape.fields, required: shape.required }]))
    : undefined;

  return (
    <div class="field" {...(isList || isGroup) && { "role": "group", "aria-label": label }}>
      <div class="label">
        {isList || isGroup ? <span class="name">{label}</span> : <label class="name" for={id}>{label}</label>}
        {!isRequired && <span class="hint">optional</span>}
        {add && (
          <button type="button" aria-label={`Add to ${label}`} onClick={add}>
            <Icon name="plus" />
          </button>
        )}
        {remove && (
          <button type="button" aria-label={`Remove ${label}`} onClick={remove}>
            <Icon name="close" />
          </button>
        )}
      </div>
      {typeof description === "string" && <p class="hint">{description}</p>}
      {!isList && !isGroup ? <Control id={id} {...props} /> : (
        <div class="nested">
          {isGroup && isObject(value) && <Fields {...props} value={value} />}
          {items.map((item, index) => (
            <Field
              key={index}
              root={root}
              shape={shapeOf(shape.items, root)}
              label={`${label}[${index}]`}
              isRequired
              value={item}
              onChange={(next) => onChange(items.with(index, next ?? null))}
              onRemove={() => onChange(items.toSpliced(index, 1))}
            />
          ))}
        </div>
      )}
    </div>
  );
}

function Control(
  { id, shape, label, isRequired, value, onChange }: FieldProps & Labelled & { id: string },
): ComponentChild {
  const { type, keyword } = shape;
  const fallback = keyword("default");
  const placeholder = typeof fallback === "string" ? fallback : JSON.stringify(fallback);
  const choices = keyword("enum") as Json[] | undefined ?? (type === "boolean" ? [true, false] : undefined);
  const fits = (wanted: string): boolean => value === undefined || value === null || wanted === typeof value;

  if (choices) {
    const chosen = choices.findIndex((choice) => JSON.stringify(choice) === JSON.stringify(value));
    return (
      <select
        id={id}
        value={chosen}
        onChange={({ currentTarget }) => onChange(choices[Number(currentTarget.value)])}
      >
        {(!isRequired || chosen < 0) && <option value={-1}>{placeholder ? `(${placeholder})` : ""}</option>}
        {choices.map((choice, index) => (
          <option key={index} value={index}>{typeof choice === "string" ? choice : JSON.stringify(choice)}</option>
        ))}
      </select>
    );
  }
  if (type === "string" && fits("string")) {
    return (
      <textarea
        id={id}
        rows={1}
        placeholder={placeholder}
        value={value as string ?? ""}
        onInput={({ currentTarget: { value } }) => onChange(value || (isRequired ? "" : undefined))}
      />
    );
  }
  if ((type === "number" || type === "integer") && fits("number")) {
    return (
      <input
        id={id}
        type="number"
        step="any"
        placeholder={placeholder}
        // Set only if it differs as a number, or "1.0" could not be typed on the way to "1.05".
        ref={(input) => {
          if (input && input.valueAsNumber !== value && !(input.value === "" && typeof value !== "number")) {
            input.value = String(value ?? "");
          }
        }}
        onInput={({ currentTarget }) => onChange(currentTarget.value === "" ? undefined : currentTarget.valueAsNumber)}
      />
    );
  }
  return <JsonEditor id={id} label={label} value={value} onChange={onChange} />;
}
