import { Buffer } from "node:buffer";
import { messageOf, ToolfaceError } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import { lazily } from "../../core/lazily.ts";
import type { ViewSource } from "../../core/pages/views.ts";
import type { App } from "../../core/tools/app.ts";
import type { Boot } from "../../ui/view/connect.ts";
import { type BuildRequest, type Builds, hashOf } from "./builds.ts";

type Paint = (state?: JsonObject) => Promise<string>;

/** One built page, and the documents that are made of it. */
export class PageSource implements Omit<ViewSource, "uri"> {
  hash?: string;
  readonly #app: App;
  readonly #label: string;
  readonly #isPrerendered: boolean;
  readonly #bundle;
  readonly #paint;

  constructor(app: App, label: string, request: BuildRequest, builds: Builds) {
    this.#app = app;
    this.#label = label;
    this.#isPrerendered = request.ssr;
    this.#bundle = lazily(() => builds.get(request));
    this.#paint = lazily(async (): Promise<Paint> => {
      const server = (await this.#bundle()).server ?? (await builds.get({ ...request, ssr: true })).server!;
      return (await import(`data:text/javascript;base64,${Buffer.from(server).toString("base64")}`)).default;
    });
  }

  /** Builds now, so that a mistake shows at the start. */
  async prepare(): Promise<void> {
    const { client, css } = await this.#bundle();
    const body = this.#isPrerendered && await this.#painted();
    const { name, version, view } = this.#app;
    if (view?.hashUris) this.hash = hashOf(JSON.stringify([client, css, body, name, version, view])).slice(0, 10);
  }

  readonly html = async (meta: JsonObject, code?: string): Promise<string> => {
    const displayModes = (meta.ui as JsonObject).availableDisplayModes as Boot["displayModes"];
    return await this.#document(this.#isPrerendered ? await this.#painted() : "", { displayModes, code });
  };

  readonly render = async (state: JsonObject): Promise<string> =>
    await this.#document(await this.#painted(state), { state });

  async #painted(state?: JsonObject): Promise<string> {
    try {
      return await (await this.#paint())(state);
    } catch (cause) {
      if (cause instanceof ToolfaceError) throw cause;
      const advice = state ? "" : " It is rendered with no data and no DOM; use those in an effect, or turn SSR off.";
      throw new ToolfaceError(
        "ssr_failed",
        `Cannot render ${this.#label} on the server: ${messageOf(cause).replace(/\.$/, "")}.${advice}`,
        { cause },
      );
    }
  }

  async #document(body: string, boot: Omit<Boot, "app">): Promise<string> {
    const { name, version = "0.0.0", view: { title = name, lang = "en", head } = {} } = this.#app;
    const [{ client, css }, { writeDocument }] = await Promise.all([this.#bundle(), import("./document.ts")]);
    return writeDocument({ title, lang, head, css, body, script: client, boot: { app: { name, version }, ...boot } });
  }
}
