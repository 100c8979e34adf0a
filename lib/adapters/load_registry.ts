import { ToolfaceError } from "../core/errors.ts";
import { resolveLimits } from "../core/limits.ts";
import { type Components, createComponents, type RegistrySettings } from "../core/registry/components.ts";
import { openMemoryStore } from "../core/registry/memory_store.ts";
import type { DataStore, Store } from "../core/registry/store.ts";
import { type App, registrySettingsOf } from "../core/tools/app.ts";
import type { Log } from "../core/tools/log.ts";
import { pathIn } from "./files.ts";
import { guardedValidator } from "./guarded_validator.ts";
import type { Builds } from "./views/builds.ts";
import { compileComponent } from "./views/compile_component.ts";
import type { PageSource } from "./views/source.ts";
import { libraryPage } from "./views/widget_view.ts";

export async function loadRegistry(app: App, builds: Builds, widgets: PageSource, log?: Log): Promise<Components> {
  const settings = registrySettingsOf(app)!;
  const limits = resolveLimits(app.limits);
  const page = libraryPage(app, builds, "component", "ui/component/page.tsx");
  if (app.view?.hashUris || builds.isForced) await Promise.all([page.prepare(), widgets.prepare()]);
  const options = { limits, validator: guardedValidator(limits), compileTsx: compileComponent };
  const views = { settings: app.view ?? {}, hash: page.hash, widget: widgets.html, component: page.html };
  return createComponents(await (await storeFor(app, settings)).open() as Store, settings, options, views, log);
}

/** Each database's driver is loaded only for an app that uses it. */
async function storeFor(app: App, { store = "components.db" }: RegistrySettings): Promise<DataStore> {
  if (typeof store !== "string") return store;
  if (store === ":memory:") return { open: () => Promise.resolve(openMemoryStore()) };
  if (/^postgres(?:ql)?:\/\//i.test(store)) return (await import("./stores/postgres.ts")).postgresStore(store);
  if (!store.includes("://")) return (await import("./stores/sqlite.ts")).sqliteStore(pathIn(app, store));
  throw new ToolfaceError(
    "invalid_option",
    `A registry cannot be kept at a ${store.split(":")[0]}:// URL. Give a file's path, or a postgres:// URL.`,
  );
}
