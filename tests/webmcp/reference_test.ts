/** Acts as the browser's agent on the reference app, through Chromium's own WebMCP. */
import assert from "node:assert/strict";
import app, { projects, USERS } from "../../examples/reference/app.ts";
import { createSite } from "../../examples/reference/site.ts";
import { listen } from "../../lib/adapters/listen.ts";
import { eventually, loaded } from "../support/apps.ts";
import { bundle, launch, withChromium } from "../support/browser.ts";
import { agentOn } from "./agent.ts";

async function startReference() {
  let exports = 0;
  const tools = app.tools.map((tool) =>
    tool.name === "export_report" ? { ...tool, run: (input, call) => (exports++, tool.run(input, call)) } : tool
  );
  const { app: ready, events } = await loaded({ ...app, tools });
  const listener = await listen(await createSite(ready), "127.0.0.1", 0);
  const statuses = (name) =>
    events.filter((event) => event.event === "call" && event.name === name).map(({ status }) => status);
  return {
    origin: listener.origin,
    statuses,
    exports: () => exports,
    [Symbol.asyncDispose]: () => listener.stop(ready.close),
  };
}

Deno.test("the reference app, with native WebMCP", withChromium, async (t) => {
  await using site = await startReference();
  await using browser = await launch("--enable-features=WebMCP");
  await using tab = await browser.open(`${site.origin}/tasks`);
  const { page } = tab;
  const agent = agentOn(page);
  const click = (name) => page.getByRole("button", { name, exact: true }).click();
  const go = (name) => page.getByRole("link", { name }).click();
  const count = (title) => projects.get("acme/launch").filter((task) => task.title === title).length;

  await t.step(
    "each user gets their own tools, and nobody gets any before signing in or after signing out",
    async () => {
      await page.getByText("WebMCP is on").waitFor();
      await agent.sees([]);
      await click("Sign in as viewer");
      await agent.sees(["list_tasks"]);
      await click("Sign out");
      await agent.sees([]);
      await click("Sign in as editor");
      await agent.sees(["add_task", "list_tasks"]);
    },
  );

  await t.step("the agent and the buttons take one path, and bound arguments cannot be forged", async () => {
    assert.match(
      await agent.call("add_task", { title: "By agent", workspace: "globex", project: "merger" }),
      /By agent/,
    );
    await page.getByLabel("New task").fill("By button");
    await click("Add");
    for (const title of ["By agent", "By button"]) {
      await page.getByRole("listitem").filter({ hasText: title }).waitFor();
    }
    assert.deepEqual([site.statuses("add_task"), projects.get("globex/merger").length], [["ok", "ok"], 1]);
    assert.deepEqual(
      (await agent.error("add_task", { title: 5 })).message,
      "Invalid arguments for add_task:\n- title must be a string, not a number",
    );
  });

  await t.step("a forged workspace or project is refused", async () => {
    for (const claim of [{ workspace: "globex" }, { project: "merger" }]) {
      const forge = (route) => {
        const body = route.request().postDataJSON();
        return route.continue({ postData: JSON.stringify({ ...body, page: { ...body.page, ...claim } }) });
      };
      await page.route("**/invoke", forge, { times: 1 });
      assert.equal((await agent.error("list_tasks")).code, "forbidden");
    }
  });

  await t.step("a call whose answer is lost is sent again, and runs once", async () => {
    let attempts = 0;
    await page.route("**/invoke", async (route) => {
      const response = await route.fetch();
      await (++attempts === 1 ? route.abort() : route.fulfill({ response }));
    }, { times: 2 });
    assert.match(await agent.call("add_task", { title: "Once" }), /Once/);
    assert.deepEqual([attempts, count("Once")], [2, 1]);
  });

  await t.step("a right that is revoked after listing stops the call, and removes the tool", async () => {
    const { scopes } = USERS.get("editor");
    scopes.pop();
    assert.equal((await agent.error("add_task", { title: "Late" })).code, "unknown");
    await agent.sees(["list_tasks"]);
    scopes.push("write");
    assert.equal(count("Late"), 0);
  });

  await t.step("navigation changes the tools, and a widget is drawn in the page", async () => {
    await go("Report");
    await agent.sees(["export_report", "show_progress"]);
    assert.match(await agent.call("show_progress"), /Launch.*1 of 5 done/);
    await page.locator("#widget").getByText("1 of 5 done").waitFor();
  });

  await t.step("a cancellation, a navigation and a page load each reach the server's handler", async () => {
    const endings = [() => agent.cancel(), () => go("Tasks"), () => page.reload()];
    for (const [index, end] of endings.entries()) {
      await go("Report");
      await agent.sees(["export_report", "show_progress"]);
      const call = agent.call("export_report").catch(() => "rejected");
      await eventually(() => site.exports() > index);
      await end();
      assert.match(await call, index === 1 ? /"cancelled"/ : /rejected/);
      await eventually(() => site.statuses("export_report").length > index);
    }
    assert.deepEqual(site.statuses("export_report"), ["cancelled", "cancelled", "cancelled"]);
  });

  await t.step("the public page has only its own tool, which never reaches the server", async () => {
    await go("Public");
    await agent.sees(["to_fahrenheit"]);
    assert.equal(await agent.call("to_fahrenheit", { celsius: 100 }), "100 °C is 212.0 °F.");
    assert.equal((await agent.error("to_fahrenheit", { celsius: "hot" })).code, "invalid");
    assert.deepEqual([
      site.statuses("to_fahrenheit"),
      tab.errors.filter((error) => !error.startsWith("Failed to load resource")),
    ], [[], []]);
  });

  await t.step("another origin's page cannot call with the user's cookie", async () => {
    await page.goto(browser.publish("<!doctype html>"));
    const body = JSON.stringify({
      name: "add_task",
      arguments: { title: "Forged" },
      page: { route: "/tasks", project: "launch" },
    });
    const answered = page.waitForResponse("**/invoke");
    await page.evaluate(
      ([url, body]) =>
        void fetch(url, { method: "POST", mode: "no-cors", credentials: "include", body }).catch(() => {}),
      [`${site.origin}/webmcp/invoke`, body],
    );
    assert.deepEqual([(await answered).status(), count("Forged")], [403, 0]);
  });
});

Deno.test("the reference app, without WebMCP and with the polyfill", withChromium, async () => {
  await using site = await startReference();
  await using browser = await launch();
  await using tab = await browser.open(`${site.origin}/report`);
  const { page } = tab;
  await page.getByText("This browser has no WebMCP").waitFor();
  await page.getByRole("button", { name: "Sign in as editor" }).click();
  await page.getByRole("button", { name: "Show progress" }).click();
  await page.getByRole("heading", { name: "Launch" }).waitFor();

  await page.addInitScript(await bundle(new URL("polyfill_page.ts", import.meta.url)));
  await page.reload();
  const agent = agentOn(page, JSON.stringify);
  await agent.sees(["export_report", "show_progress"]);
  assert.match(await agent.call("show_progress"), /Launch/);
  await page.getByRole("link", { name: "Tasks" }).click();
  await agent.sees(["add_task", "list_tasks"]);
  assert.equal((await agent.error("add_task", {})).code, "invalid");
  assert.deepEqual(tab.errors, []);
});
