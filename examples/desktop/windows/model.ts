/** What the window server and its tools agree on. */

export const WINDOW_TYPES = ["test_pattern", "gradient", "frame_player", "text_view", "text_editor"] as const;
export const TEXT_MODES = ["append", "replace", "insert"] as const;

export type WindowType = typeof WINDOW_TYPES[number];
export type TextMode = typeof TEXT_MODES[number];

/** In character cells, from the top left. */
export type Rect = { x: number; y: number; w: number; h: number };

export type DesktopWindow = {
  id: string;
  type: WindowType;
  title: string;
  rect: Rect;
  /** Counts up from 0, at the back. */
  z: number;
  focused: boolean;
  zoomed: boolean;
  props: Record<string, unknown>;
};

export type DesktopState = { screen: { w: number; h: number }; windows: DesktopWindow[] };

/** A request that is refused, with the HTTP status that says why. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: 400 | 404 | 422, detail: string) {
    super(detail);
    this.status = status;
  }
}
