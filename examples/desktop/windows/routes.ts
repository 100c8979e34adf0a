/** The desktop's HTTP API. */
import { banner } from "./banner.ts";
import { Desktop } from "./desktop.ts";
import { choice, type Fields, fieldsOf, integer, invalid, object, rect, text } from "./fields.ts";
import { Refusal, TEXT_MODES, WINDOW_TYPES } from "./model.ts";

/** The pattern matches "METHOD /path", and captures a window's id. */
type Route = [pattern: RegExp, answer: (body: Fields, id?: string) => object];

function routesOf(desktop: Desktop): Route[] {
  return [
    [/^GET \/state$/, () => desktop.state],
    [/^POST \/windows$/, (body) => {
      const type = choice(body, "type", WINDOW_TYPES);
      return desktop.create(type, text(body, "title"), rect(object(body, "rect")), object(body, "props"));
    }],
    [/^POST \/windows\/cascade$/, () => desktop.cascade()],
    [/^POST \/windows\/tile$/, (body) => {
      const columns = integer(body, "cols") ?? 2;
      return desktop.tile(columns >= 1 ? columns : invalid("cols", "1 or more"));
    }],
    [/^POST \/windows\/([^/]+)\/move$/, (body, id) => desktop.move(id!, rect(body))],
    [/^POST \/windows\/([^/]+)\/close$/, (_, id) => desktop.close(id!)],
    [/^POST \/(?:windows\/([^/]+)|text_editor)\/send_text$/, (body, id) => {
      const content = text(body, "content") ?? invalid("content", "a string");
      return desktop.write(id, content, choice(body, "mode", TEXT_MODES, "append"));
    }],
    [/^POST \/(?:windows\/([^/]+)|text_editor)\/send_figlet$/, (body, id) => {
      const words = text(body, "text") ?? invalid("text", "a string");
      return desktop.writeBlock(id, banner(words, text(body, "font") ?? "standard"));
    }],
  ];
}

/** A handler with an empty desktop of its own. */
export function createWindowServer(): (request: Request) => Promise<Response> {
  const routes = routesOf(new Desktop());
  return async (request) => {
    const line = `${request.method} ${new URL(request.url).pathname}`;
    try {
      // Any web page can post to a loopback port, and only browsers send this header.
      if (request.headers.has("origin")) throw new Refusal(400, "Requests from web pages are refused.");
      for (const [pattern, answer] of routes) {
        const match = pattern.exec(line);
        if (match) return Response.json(answer(await fieldsOf(request), match[1]));
      }
      throw new Refusal(404, `There is no route ${line}.`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return Response.json({ detail: error.message }, { status: error.status });
    }
  };
}
