/** The windows and their text, in memory. It knows nothing of requests. */
import { cascaded, fit, SCREEN, tiled } from "./geometry.ts";
import { type DesktopState, type DesktopWindow, type Rect, Refusal, type TextMode, type WindowType } from "./model.ts";

export class Desktop {
  /** From back to front. */
  #windows: DesktopWindow[] = [];
  #created = 0;

  get state(): DesktopState {
    return { screen: SCREEN, windows: this.#windows };
  }

  create(
    type: WindowType,
    title?: string,
    rect: Partial<Rect> = {},
    props: DesktopWindow["props"] = {},
  ): DesktopWindow {
    const window: DesktopWindow = {
      id: `w${++this.#created}`,
      type,
      title: title ?? type.replace("_", " "),
      rect: fit(cascaded(this.#windows.length), rect),
      z: 0,
      focused: false,
      zoomed: false,
      props,
    };
    this.#stack([...this.#windows, window]);
    return window;
  }

  move(id: string, change: Partial<Rect>): DesktopWindow {
    const window = this.#find(id);
    window.rect = fit(window.rect, change);
    return window;
  }

  close(id: string): DesktopState {
    const closing = this.#find(id);
    this.#stack(this.#windows.filter((window) => window !== closing));
    return this.state;
  }

  cascade(): DesktopState {
    this.#windows.forEach((window, index) => window.rect = cascaded(index));
    return this.state;
  }

  tile(columns: number): DesktopState {
    tiled(this.#windows.length, columns).forEach((rect, index) => this.#windows[index].rect = rect);
    return this.state;
  }

  /** With no id, the text goes to the front editor, which is opened if there is none. */
  write(id: string | undefined, text: string, mode: TextMode): DesktopWindow {
    const window = id === undefined ? this.#editor() : this.#find(id);
    if (window.type !== "text_editor" && window.type !== "text_view") {
      throw new Refusal(400, `${window.id} is a ${window.type}. Only a text_editor or a text_view holds text.`);
    }
    const old = String(window.props.content ?? "");
    // Nobody types here, so the cursor that "insert" writes at stays at the start.
    window.props.content = { append: old + text, replace: text, insert: text + old }[mode];
    return window;
  }

  /** Appends text whose lines must stay aligned. */
  writeBlock(id: string | undefined, block: string): DesktopWindow {
    const window = this.write(id, "", "append");
    return this.write(window.id, /(^|\n)$/.test(String(window.props.content)) ? block : `\n${block}`, "append");
  }

  #editor(): DesktopWindow {
    return this.#windows.findLast(({ type }) => type === "text_editor") ?? this.create("text_editor");
  }

  #find(id: string): DesktopWindow {
    const window = this.#windows.find((window) => window.id === id);
    if (window) return window;
    const open = this.#windows.map(({ id }) => id).join(", ") || "none";
    throw new Refusal(404, `There is no window "${id}". Open windows: ${open}.`);
  }

  #stack(windows: DesktopWindow[]): void {
    this.#windows = windows.map((window, z) => Object.assign(window, { z, focused: z === windows.length - 1 }));
  }
}
