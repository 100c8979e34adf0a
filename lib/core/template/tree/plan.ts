/** Reads a template's text as JSON at compile time, so that a render builds the tree with no text between. */
import { type Limits, overLimit } from "../../limits.ts";
import { byteLength } from "../../text.ts";
import { Fault } from "../fault.ts";
import {
  type CompileBody,
  compileFor,
  compileIf,
  compileScoped,
  compileWith,
  inSequence,
  type Run,
} from "../run/control.ts";
import type { Scope } from "../run/scope.ts";
import { compileAssignment } from "../run/text.ts";
import type { Statement } from "../syntax/ast.ts";
import {
  type Build,
  buildArray,
  buildFilled,
  buildObject,
  type Entry,
  type Filling,
  fillWith,
  type Plan,
  type Stretch,
  toBuild,
} from "./containers.ts";
import { Cursor, NEEDS_TEXT, needText } from "./cursor.ts";
import { jsonOperand, planLoosePrint, planPrint, planString, tally } from "./prints.ts";

/** Where in the JSON the planner is. */
interface Place {
  scope: Scope;
  limits: Limits;
  depth: number;
  inObject: boolean;
  inCommaList: boolean;
}

type Step = Stretch | Run<Filling>;

/** Returns nothing if the structure depends on the data. The result throws {@link NEEDS_TEXT} when data breaks it. */
export function planTree(template: Statement[], scope: Scope, limits: Limits): Build | undefined {
  try {
    const build = planSingle(template, { scope, limits, depth: 0, inObject: false, inCommaList: false });
    const bytes = textBytes(template);
    return (frame) => {
      const tree = build(frame);
      tally(bytes);
      return tree;
    };
  } catch (thrown) {
    if (thrown !== NEEDS_TEXT) throw thrown;
  }
}

/** At least the bytes of literal text that one pass over `body` prints. Loops count their own. */
function textBytes(body: Statement[]): number {
  const bytesOf = (node: Statement): number => {
    if (node.kind === "text") return byteLength(node.text);
    if (node.kind === "if") return textBytes([...node.branches.flatMap((branch) => branch.body), ...node.otherwise]);
    return node.kind === "with" || node.kind === "comma-list" ? textBytes(node.body) : 0;
  };
  return body.reduce((total, node) => total + bytesOf(node), 0);
}

/** A body that must print exactly one value. */
function planSingle(body: Statement[], place: Place): Build {
  const steps = planSteps(new Cursor(body), undefined, { ...place, inObject: false, inCommaList: false });
  const entries = plainEntries(steps);
  if (entries?.length === 1) return toBuild(entries[0].value);
  const build = buildFilled(false, toRun(steps));
  return (frame) => {
    const values = build(frame) as ReturnType<Build>[];
    return values.length === 1 ? values[0] : needText();
  };
}

function planValue(cursor: Cursor, place: Place): Plan {
  cursor.skipSpace();
  const next = cursor.peek() ?? needText();
  if (next === '"') return planString(cursor.stringParts(), place.scope);
  if (next === "[" || next === "{") return planContainer(cursor, next === "{", place);
  if (typeof next === "string") return JSON.parse(cursor.scalar());
  cursor.advance();
  if (next.kind === "print") return planPrint(next, place.scope, place.depth);
  if (next.kind !== "if") return needText();
  return compileIf<void, ReturnType<Build>>(next, place.scope, (body) => planSingle(body, place));
}

function planContainer(cursor: Cursor, inObject: boolean, outer: Place): Build {
  if (outer.depth >= outer.limits.depth) {
    throw new Fault("limit_exceeded", overLimit("The template's nesting", "depth", outer.limits), cursor.at);
  }
  cursor.advance();
  const steps = planSteps(cursor, inObject ? "}" : "]", {
    ...outer,
    depth: outer.depth + 1,
    inObject,
    inCommaList: false,
  });
  const entries = plainEntries(steps);
  return (entries && (inObject ? buildObject(entries) : buildArray(entries))) ?? buildFilled(inObject, toRun(steps));
}

/** The entries, if no statement stands among them and their commas are right. */
function plainEntries(steps: Step[]): Entry[] | undefined {
  const [only] = steps;
  if (only === undefined) return [];
  return steps.length === 1 && typeof only === "object" && !only.commaBefore && !only.commaAfter
    ? only.entries
    : undefined;
}

function toRun(steps: Step[]): Run<Filling> {
  return inSequence(steps.map((step) => (typeof step === "object" ? fillWith(step) : step)));
}

/** Plans entries, commas and statements up to `closer`, or else up to the end of the body. */
function planSteps(cursor: Cursor, closer: string | undefined, place: Place): Step[] {
  const steps: Step[] = [];
  for (;;) {
    let stretch = typeof steps.at(-1) === "object" ? steps.at(-1) as Stretch : undefined;
    if (cursor.skipSpace() && place.inCommaList && !stretch) steps.push(keepComma);
    const next = cursor.peek();
    if (next === closer) break;
    if (typeof next === "object" && !(next.kind === "print" && jsonOperand(next.value))) {
      cursor.advance();
      steps.push(planStatement(next, place));
      continue;
    }
    if (!stretch) steps.push(stretch = { commaBefore: false, entries: [], commaAfter: false });
    const hasEntries = stretch.entries.length > 0;
    if (next === ",") {
      if (hasEntries ? stretch.commaAfter : stretch.commaBefore) needText();
      stretch[hasEntries ? "commaAfter" : "commaBefore"] = true;
      cursor.advance();
    } else {
      if (hasEntries && !stretch.commaAfter) needText();
      stretch.commaAfter = false;
      stretch.entries.push(planEntry(cursor, place));
    }
  }
  cursor.advance();
  return steps;
}

function planEntry(cursor: Cursor, place: Place): Entry {
  const first = planValue(cursor, place);
  if (!place.inObject) return { value: first };
  cursor.skipSpace();
  if (cursor.peek() !== ":") needText();
  cursor.advance();
  return { key: first, value: planValue(cursor, place) };
}

/** A comma list drops a comma only if nothing, not even a space, is printed before it. */
const keepComma: Run<Filling> = (_, filling) => {
  filling.dropsComma = false;
};

function planStatement(node: Statement, place: Place): Run<Filling> {
  const planBody = (inCommaList: boolean): CompileBody<Filling> => (body, scope) =>
    toRun(planSteps(new Cursor(body), undefined, { ...place, scope, inCommaList }));
  const planSameBody = planBody(place.inCommaList);
  if (node.kind === "print") return planLoosePrint(node, place.scope, place.depth);
  if (node.kind === "if") return compileIf(node, place.scope, planSameBody);
  if (node.kind === "with") return compileWith(node, place.scope, planSameBody);
  if (node.kind === "for" && !node.recursive) {
    return compileFor<Filling>(node, place.scope, (body, scope) => {
      const [run, bytes] = [planSameBody(body, scope), textBytes(body)];
      return (frame, filling) => {
        tally(bytes);
        run(frame, filling);
      };
    });
  }
  if (node.kind === "comma-list" && !place.inCommaList) {
    const run = compileScoped(node.body, place.scope, planBody(true));
    return (frame, filling) => {
      filling.dropsComma = true;
      run(frame, filling);
      filling.dropsComma = false;
    };
  }
  return compileAssignment(node, place.scope) ?? needText();
}
