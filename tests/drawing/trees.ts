/** Short ways to write trees. */
export const node = (type, props = {}, ...children) => ({ type, ...props, ...(children.length && { children }) });
export const card = (...children) => node("Card", { size: "full" }, ...children);
export const text = (value, props = {}) => node("Text", { value, ...props });
export const button = (label, type, props = {}) => node("Button", { label, onClickAction: { type }, ...props });

/** Every component that shows text, all saying `words`. */
export function everyText(words) {
  const options = [{ value: "a", label: words }];
  const data = [1, 2, 3].map((y) => ({ x: words, y }));
  return node(
    "Card",
    { status: { text: words }, confirm: { label: words }, cancel: { label: words } },
    node("Row", {}, node("Title", { value: words, size: "3xl" }), node("Spacer"), node("Badge", { label: words })),
    node(
      "Row",
      {},
      node("Image", { src: "data:image/png,", alt: words, width: 900 }),
      node("Col", {}, text(words), node("Caption", { value: words })),
    ),
    node(
      "Row",
      {},
      text(words, { truncate: true }),
      button(words, "a"),
      node("Box", { width: 700, minWidth: 100 }, text(words)),
    ),
    text(words, { editable: { name: "e" } }),
    node("Markdown", {
      value: `# ${words}\n\n- ${words}\n\n\`\`\`\n${words}\n\`\`\`\n\n| ${words} | b |\n|-|-|\n| c | d |`,
    }),
    node("Table", {}, node("Table.Row", {}, node("Table.Cell", {}, text(words)), node("Table.Cell", {}, text(words)))),
    node("Chart", { data, xAxis: "x", series: [{ type: "area", dataKey: "y", label: words }], showYAxis: true }),
    node("ListView", {}, node("ListViewItem", {}, node("Icon", { name: "star" }), text(words))),
    node("Label", { value: words, fieldName: "i" }),
    node(
      "Row",
      {},
      node("Input", { name: "i", placeholder: words }),
      node("Select", { name: "s", options, defaultValue: "a" }),
    ),
    node(
      "Row",
      {},
      node("DatePicker", { name: "d", placeholder: words }),
      node("Checkbox", { name: "c", label: words }),
    ),
    node("RadioGroup", { name: "r", options }),
    node("Textarea", { name: "t", defaultValue: words }),
  );
}
