import type { Expression, Statement } from "./syntax/ast.ts";
import { bodiesOf, descendants, namesOf } from "./syntax/walk.ts";
import { jsonOperand } from "./tree/prints.ts";

export interface RawPrint {
  at: number;
  message: string;
  hint: string;
}

/** The places where data could end a JSON string or value early, and so rewrite the tree. */
export function findRawPrints(template: Statement[]): RawPrint[] {
  const nodes = descendants(template);
  const definitions = nodes.flatMap((
    node,
  ) => (node.kind === "macro" ? node.macro : node.kind === "call-block" ? node.caller : []));
  const variables = new Set([
    ...nodes.flatMap((
      node,
    ) => ("target" in node ? [node.target] : node.kind === "with" ? node.bindings.map(([target]) => target) : []))
      .flatMap(namesOf),
    ...definitions.flatMap(({ parameters }) => parameters.map(({ name }) => name)),
  ]);
  const macros = new Set(
    definitions.map(({ name }) => name).filter((name) => name !== "caller" && !variables.has(name)),
  );

  /** Whether data has no say in the text, other than through prints that are checked themselves. */
  const isOwnText = (node: Expression | undefined): boolean => {
    if (node?.kind === "conditional") return isOwnText(node.yes) && isOwnText(node.no);
    if (node?.kind === "call") return node.callee.kind === "name" && macros.has(node.callee.name);
    if (node?.kind === "attribute") {
      return node.of.kind === "name" && node.of.name === "loop" && !variables.has("loop") &&
        /index|length/.test(node.name) && inLoops > 0;
    }
    return node === undefined || node.kind === "constant";
  };

  const found: RawPrint[] = [];
  let isInString = false;
  let inLoops = 0;
  const visit = (node: Statement): void => {
    if (node.kind === "text" && (node.text.replace(/\\./gs, "").split('"').length - 1) % 2) isInString = !isInString;
    const printed = node.kind === "print" ? node.value : node.kind === "call-block" ? node.call : undefined;
    const isJson = printed?.kind === "filter" && (printed.name === "tojson" || jsonOperand(printed) !== undefined);
    if (node.kind === "filter-block" || (!isOwnText(printed) && (isInString || !isJson))) {
      const hint = isInString
        ? 'Build the whole string in the tag, with no quotes around it: {{ ("Hi " ~ name) | tojson }}.'
        : "Write {{ (value) | tojson }}.";
      found.push({
        at: node.at,
        message: isJson ? '"tojson" stands inside quotes' : 'Data is printed without "tojson"',
        hint,
      });
    }
    bodiesOf(node).forEach((body, index) => {
      const isLoopBody = Number(node.kind === "for" && index === 0);
      inLoops += isLoopBody;
      body.forEach(visit);
      inLoops -= isLoopBody;
    });
  };
  template.forEach(visit);
  return found;
}
