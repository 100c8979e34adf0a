/** The web app: its pages, signing in and out, and the two WebMCP handlers. */
import { readFile } from "node:fs/promises";
import type { LoadedApp } from "@toolface/core";
import { createWebMcpHandlers } from "@toolface/core/webmcp/server";
import { authenticate, projects, sessionOf, sessions, USERS } from "./app.ts";
import { bundleClient } from "./bundle.ts";

const POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'";

export async function createSite(app: LoadedApp): Promise<(request: Request) => Response | Promise<Response>> {
  const read = (name: string) => readFile(new URL(name, import.meta.url), "utf8");
  const [html, css, script] = await Promise.all([read("index.html"), read("style.css"), bundleClient()]);
  const file = (body: string, type: string) => () =>
    new Response(body, { headers: { "content-type": `${type}; charset=utf-8`, "content-security-policy": POLICY } });
  const withCookie = (value: string) =>
    new Response(null, {
      status: 204,
      headers: { "set-cookie": `session=${value}; Path=/; HttpOnly; SameSite=Strict` },
    });

  const webmcp = createWebMcpHandlers(app, {
    checkPage: ({ project }, { workspace }) => project === undefined || projects.has(`${workspace}/${project}`),
  });

  const routes: Record<string, (request: Request) => Response | Promise<Response>> = {
    ...Object.fromEntries(
      ["/", "/tasks", "/report", "/public"].map((path) => [`GET ${path}`, file(html, "text/html")]),
    ),
    "GET /client.js": file(script, "text/javascript"),
    "GET /style.css": file(css, "text/css"),
    "POST /webmcp/manifest": webmcp.manifest,
    "POST /webmcp/invoke": webmcp.invoke,
    "GET /session": (request) => Response.json(authenticate(request) ?? null),
    // No form can send a PUT or a DELETE, so no other site can sign a user in or out.
    "PUT /session": (request) => {
      const user = new URL(request.url).searchParams.get("user") ?? "";
      if (!USERS.has(user)) return new Response("No such user", { status: 400 });
      const session = crypto.randomUUID();
      sessions.set(session, user);
      return withCookie(session);
    },
    "DELETE /session": (request) => {
      sessions.delete(sessionOf(request));
      return withCookie("; Max-Age=0");
    },
  };
  return (request) =>
    routes[`${request.method} ${new URL(request.url).pathname}`]?.(request) ??
      new Response("Not found", { status: 404 });
}
