import type { Expression, Statement } from "./syntax/ast.ts";
import { bodiesOf, descendants, namesOf } from "./syntax/walk.ts";
import { jsonOperand } from "./tree/prints.ts";

export interface RawPrint {
  at: number;
  message: string;
  hint: string;
}

const WHOLE_STRING = 'Build the whole string in the tag, with no quotes around it: {{ ("Hi " ~ name) | tojson }}.';
const USE_TOJSON = "Write {{ (value) | tojson }}. Without the parentheses, it would take only the last part of a ~ b.";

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
  let inLoops = 0;

  /** Checks `nodes`, and says whether they end inside a JSON string. */
  const follow = (nodes: Statement[], isInString: boolean): boolean => nodes.reduce(visit, isInString);

  function visit(isInString: boolean, node: Statement): boolean {
    if (node.kind === "text") return isInString !== togglesString(node.text);
    const report = (message: string, hint: string): void => void found.push({ at: node.at, message, hint });
    const printed = node.kind === "print" ? node.value : node.kind === "call-block" ? node.call : undefined;
    const isJson = printed?.kind === "filter" && (printed.name === "tojson" || jsonOperand(printed) !== undefined);
    const outputs = printed && isOwnText(printed) ? choicesOf(printed) : [];
    if (node.kind === "filter-block" || (!isOwnText(printed) && (isInString || !isJson))) {
      report(
        isJson ? '"tojson" stands inside quotes' : 'Data is printed without "tojson"',
        isInString ? WHOLE_STRING : USE_TOJSON,
      );
    } else if (isInString && outputs.some((output) => output?.kind === "call")) {
      report("A macro is called inside quotes", WHOLE_STRING);
    }

    // These bodies print somewhere else, which is never inside quotes.
    const isApart = node.kind === "macro" || node.kind === "call-block" || node.kind === "capture";
    const start = isInString && !isApart;
    const ends = bodiesOf(node).map((body, index) => {
      const isLoopBody = Number(node.kind === "for" && index === 0);
      inLoops += isLoopBody;
      const end = follow(body, start);
      inLoops -= isLoopBody;
      return end;
    });
    if (node.kind === "for" || node.kind === "macro" || node.kind === "call-block") ends.push(start);
    if (node.kind === "print") {
      ends.push(
        ...outputs.map((output) => start !== (output?.kind === "constant" && togglesString(String(output.value)))),
      );
    }
    if (new Set(ends).size > 1) {
      report("Whether a string is open after this depends on the data", "Close each quote where it was opened.");
    }
    return isApart ? isInString : ends[0] ?? isInString;
  }

  follow(template, false);
  return found;
}

function togglesString(text: string): boolean {
  return text.replace(/\\./gs, "").split('"').length % 2 === 0;
}

/** The expressions between which conditionals choose. */
function choicesOf(node: Expression | undefined): (Expression | undefined)[] {
  return node?.kind === "conditional" ? [...choicesOf(node.yes), ...choicesOf(node.no)] : [node];
}
