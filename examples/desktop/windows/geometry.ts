/** Where windows go on the screen. */
import { type Rect, Refusal } from "./model.ts";

export const SCREEN = { w: 120, h: 40 } as const;
/** Room for a frame and one line inside it. */
const SMALLEST = { w: 8, h: 3 } as const;
const USUAL = { w: 60, h: 20 } as const;
const STEP = { x: 4, y: 2 } as const;

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** Applies a change, and keeps the whole window on the screen. */
export function fit(rect: Rect, change: Partial<Rect>): Rect {
  const w = clamp(change.w ?? rect.w, SMALLEST.w, SCREEN.w);
  const h = clamp(change.h ?? rect.h, SMALLEST.h, SCREEN.h);
  return { x: clamp(change.x ?? rect.x, 0, SCREEN.w - w), y: clamp(change.y ?? rect.y, 0, SCREEN.h - h), w, h };
}

/** A place in the cascade, which starts again at the top when it runs out of screen. */
export function cascaded(index: number): Rect {
  const step = index % (Math.floor((SCREEN.h - USUAL.h) / STEP.y) + 1);
  return { x: step * STEP.x, y: step * STEP.y, ...USUAL };
}

/** Covers the screen with no gap or overlap. A short last row has wider windows. */
export function tiled(count: number, columns: number): Rect[] {
  const rows = Math.ceil(count / columns);
  if (SCREEN.w / Math.min(columns, count) < SMALLEST.w || SCREEN.h / rows < SMALLEST.h) {
    throw new Refusal(400, `${count} windows do not fit on the screen in ${columns} column(s).`);
  }
  return Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / columns);
    const [x, w] = share(SCREEN.w, Math.min(columns, count - row * columns), index % columns);
    const [y, h] = share(SCREEN.h, rows, row);
    return { x, y, w, h };
  });
}

/** Edges are rounded, not sizes, so that the shares add up. */
function share(total: number, parts: number, index: number): [start: number, size: number] {
  const start = Math.floor(total * index / parts);
  return [start, Math.floor(total * (index + 1) / parts) - start];
}
