/** Eight tools that arrange a terminal desktop, each of which is one request to its window server. */
import process from "node:process";
import { type App, defineApp } from "@toolface/core";
import { httpTool } from "@toolface/core/http";
import { TEXT_MODES, WINDOW_TYPES } from "./windows/model.ts";

const windowId = { type: "string", description: "A window's id, from tui_get_state" } as const;
const textWindowId = { type: "string", description: "A text window's id. Default: the text editor" } as const;
const PLACE = {
  x: { type: "integer", description: "Columns from the left" },
  y: { type: "integer", description: "Rows from the top" },
  width: { type: "integer", minimum: 1, description: "In columns" },
  height: { type: "integer", minimum: 1, description: "In rows" },
} as const;

/** The app for the window server at `apiUrl`. */
export function desktopApp(apiUrl: string): App {
  const get = { baseUrl: apiUrl, timeoutMs: 5000 } as const;
  const post = { ...get, method: "POST" } as const;

  const tools = [
    httpTool({
      ...get,
      name: "tui_get_state",
      description: "Show the desktop: each window's id, type, title, place and text.",
      annotations: { readOnlyHint: true },
      widget: "desktop",
      path: "/state",
    }),
    httpTool({
      ...post,
      name: "tui_create_window",
      description: "Open a window in front of the others.",
      input: {
        type: "object",
        properties: {
          type: { type: "string", enum: WINDOW_TYPES },
          title: { type: "string" },
          ...PLACE,
          props: { type: "object" },
        },
        required: ["type"],
      },
      path: "/windows",
      body: ({ type, title, x, y, width, height, props }): object => ({
        type,
        title,
        rect: { x, y, w: width, h: height },
        props,
      }),
    }),
    httpTool({
      ...post,
      name: "tui_move_window",
      description: "Move or resize a window. What you leave out stays as it is.",
      input: { type: "object", properties: { windowId, ...PLACE }, required: ["windowId"] },
      path: "/windows/{windowId}/move",
      body: ({ x, y, width, height }) => ({ x, y, w: width, h: height }),
    }),
    httpTool({
      ...post,
      name: "tui_close_window",
      description: "Close a window. Its text is lost.",
      input: { type: "object", properties: { windowId }, required: ["windowId"] },
      annotations: { destructiveHint: true },
      path: "/windows/{windowId}/close",
    }),
    httpTool({
      ...post,
      name: "tui_cascade_windows",
      description: "Stack the windows diagonally, so that their titles show.",
      path: "/windows/cascade",
    }),
    httpTool({
      ...post,
      name: "tui_tile_windows",
      description: "Fill the screen with the windows, in a grid.",
      input: { type: "object", properties: { columns: { type: "integer", minimum: 1, default: 2 } } },
      path: "/windows/tile",
      body: ({ columns }) => ({ cols: columns }),
    }),
    httpTool({
      ...post,
      name: "tui_send_text",
      description: "Write text in a text window.",
      input: {
        type: "object",
        properties: {
          windowId: textWindowId,
          content: { type: "string" },
          mode: { type: "string", enum: TEXT_MODES, default: "append" },
        },
        required: ["content"],
      },
      path: ["/windows/{windowId}/send_text", "/text_editor/send_text"],
    }),
    httpTool({
      ...post,
      name: "tui_send_figlet",
      description: "Add a banner in large ASCII letters to a text window.",
      input: {
        type: "object",
        properties: {
          text: { type: "string", minLength: 1, maxLength: 200 },
          font: { type: "string", default: "standard", description: "A FIGlet font, such as slant, small or big" },
          windowId: textWindowId,
        },
        required: ["text"],
      },
      path: ["/windows/{windowId}/send_figlet", "/text_editor/send_figlet"],
    }),
  ];
  return defineApp({ name: "tui-control", root: import.meta.url, widgetsDir: "widgets", tools });
}

const app: App = desktopApp(process.env.DESKTOP_API_URL || "http://127.0.0.1:8089");

export default app;
