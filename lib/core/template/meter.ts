import { DEFAULT_LIMITS, type Limits, overLimit } from "../limits.ts";
import { Fault } from "./fault.ts";

/** Characters that one step pays for: engines scan text far faster than they run closures. */
const CHARS_PER_STEP = 64;

/**
 * What the render in progress has left, and where it is. A render is synchronous and runs none of the
 * caller's code, so one meter serves all, and no operator or filter has to pass it along.
 */
export const meter = { limits: DEFAULT_LIMITS as Limits, steps: 0, bytes: 0, calls: 0, at: 0 };

export function resetMeter(limits: Limits): void {
  meter.limits = limits;
  meter.steps = limits.renderSteps;
  meter.bytes = 0;
  meter.calls = 0;
  meter.at = 0;
}

export function overMeter(subject: string, limit: keyof Limits): never {
  throw new Fault("limit_exceeded", overLimit(subject, limit, meter.limits));
}

export function spend(steps: number): void {
  if ((meter.steps -= steps) < 0) overMeter("The render", "renderSteps");
}

/** Pays for reading all of `text`, and returns it. */
export function scanned(text: string): string {
  if (text.length >= CHARS_PER_STEP) spend(Math.floor(text.length / CHARS_PER_STEP));
  return text;
}

export function checkLength(length: number): void {
  if (length > meter.limits.renderBytes) overMeter("The rendered text", "renderBytes");
}

/** Pays for a string of `length` characters before it is made. */
export function reserve(length: number): void {
  checkLength(length);
  if (length >= CHARS_PER_STEP) spend(Math.floor(length / CHARS_PER_STEP));
}

/** Joins two strings. Engines do that without copying, so only a later read pays for the length. */
export function concat(left: string, right: string): string {
  checkLength(left.length + right.length);
  return left + right;
}

/** Joins what `show` makes of each item, and stops as soon as the result is too long. */
export function joinAll<T>(items: Iterable<T>, separator: string, show: (item: T) => string): string {
  let text: string | undefined;
  for (const item of items) {
    spend(1);
    text = text === undefined ? show(item) : concat(text + separator, show(item));
  }
  return text ?? "";
}

/** Values may nest twice the limit, since a template puts nested input inside its own nesting. */
export function checkDepth(depth: number): void {
  if (depth > 2 * meter.limits.depth) overMeter("Nesting or recursion", "depth");
}
