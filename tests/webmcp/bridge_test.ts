import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { bundle, launch, withChromium } from "../support/browser.ts";
import { agentOn } from "./agent.ts";

Deno.test("the bridge for server tools is at most 4 KB gzipped", async () => {
  const code = await bundle(new URL("smallest_page.ts", import.meta.url), { minify: true, format: "esm" });
  console.log(`The WebMCP bridge: ${code.length} bytes, ${gzipSync(code).length} gzipped`);
  assert.ok(gzipSync(code).length <= 4000);
});

Deno.test("the bridge, with a backend of the page's own", withChromium, async (t) => {
  await using browser = await launch("--enable-features=WebMCP");
  const script = browser.publish(await bundle(new URL("bridge_page.ts", import.meta.url)), {
    "content-type": "text/javascript",
  });
  // With no charset, as some pages have none.
  const url = browser.publish(`<!doctype html><script src="${script}"></script>`, {
    "content-security-policy": "default-src 'self'",
  });

  /** A page whose manifests wait in `pending` until the test answers them. */
  async function start() {
    const tab = await browser.open(url);
    await tab.page.evaluate(() => {
      const tool = (name) => ({ name: name.split(":")[0], description: name, inputSchema: { type: "object" } });
      Object.assign(globalThis, {
        pending: [],
        errors: [],
        changes: 0,
        invoked: 0,
        project: "A",
        answer: (index, ...names) => pending[index]({ tools: names.map(tool) }),
      });
      document.modelContext.addEventListener("toolchange", () => changes++);
      const backend = {
        manifest: (page) => new Promise((resolve, reject) => pending.push(Object.assign(resolve, { page, reject }))),
        invoke: ({ arguments: { size } }) =>
          ++invoked && size
            ? Promise.resolve({ ok: true, text: "é".repeat(size) })
            : Promise.reject(new Error("Thrown.")),
      };
      globalThis.bridge = connectWebMcp({
        backend,
        page: () => ({ project }),
        maxBytes: 100,
        onError: ({ message }) => errors.push(message),
      });
    });
    const relist = (...names) =>
      tab.page.evaluate((names) => Promise.all([bridge.refresh(), answer(pending.length - 1, ...names)]), names);
    return { ...tab, relist, agent: agentOn(tab.page) };
  }

  await t.step("unchanged tools stay registered, and one that fails does not stop the rest", async () => {
    await using tab = await start();
    await tab.relist("a", "not valid", "b", "c");
    await tab.agent.sees(["a", "b", "c"]);
    assert.match(await tab.page.evaluate(() => errors[0]), /Cannot register the tool "not valid"/);
    await tab.page.evaluate(() => (changes = 0));
    await tab.relist("a", "b:changed");
    await tab.agent.sees(["a", "b"]);
    // `b` goes and comes, and `c` goes.
    assert.equal(await tab.page.evaluate(() => changes), 3);
  });

  await t.step("of reconciles that overlap the last wins, and disposal in the middle leaks nothing", async () => {
    await using tab = await start();
    await tab.page.evaluate(() =>
      Promise.all([bridge.refresh(), bridge.refresh(), answer(2, "new"), answer(1, "old"), answer(0, "oldest")])
    );
    await tab.agent.sees(["new"]);
    for (const turns of [0, 1, 2, 3]) {
      await using other = await start();
      const left = await other.page.evaluate(async (turns) => {
        const refreshing = bridge.refresh();
        answer(1, "x", "y");
        while (turns--) await null;
        bridge.dispose();
        await refreshing;
        history.pushState(null, "", "/elsewhere");
        await new Promise((resolve) => setTimeout(resolve, 10));
        return [await document.modelContext.getTools(), pending.length, errors, bridge.status];
      }, turns);
      assert.deepEqual([left, other.errors], [[[], 2, [], "disposed"], []]);
    }
  });

  await t.step("what a backend throws comes back as data, and its results are bounded", async () => {
    await using tab = await start();
    await tab.relist("a");
    assert.deepEqual(await tab.agent.error("a"), { code: "failed", message: "Thrown." });
    assert.match(await tab.agent.call("a", { size: 5000 }), /^é{30,50}\n… \(cut/);
  });

  await t.step(
    "a navigation is listed once, with the app's new state, and the old page's tools wait for that",
    async () => {
      await using tab = await start();
      await tab.relist("old", "both");
      await tab.page.evaluate(() => {
        history.pushState(null, "", "/b");
        history.replaceState(null, "", "/b?again");
        project = "B";
      });
      await tab.page.waitForFunction(() => pending.length > 2);
      const calls = await tab.page.evaluate(async () => {
        const calls = (await document.modelContext.getTools()).map((tool) =>
          document.modelContext.executeTool(tool, { size: 1 }).catch(String)
        );
        await new Promise((resolve) => setTimeout(resolve, 100));
        answer(2, "both");
        return (await Promise.all(calls)).filter((text) => text === "é").length;
      });
      assert.deepEqual(
        [calls, ...await tab.page.evaluate(() => [invoked, pending.slice(2).map(({ page }) => page)])],
        [1, 1, [{ route: "/b", project: "B" }]],
      );
    },
  );

  await t.step("a listing that fails keeps the page's tools, and is tried again", async () => {
    await using tab = await start();
    await tab.relist("a");
    await tab.page.evaluate(() => Promise.all([bridge.refresh(), pending[2].reject(new Error("Down."))]));
    assert.equal(await tab.agent.call("a", { size: 1 }), "é");
    await tab.page.waitForFunction(() => pending.length > 3);
    await tab.page.evaluate(() => answer(3, "b"));
    await tab.agent.sees(["b"]);
  });

  await t.step("a page-local tool may navigate, which ends the calls that are still running", async () => {
    await using tab = await start();
    await tab.page.evaluate(() =>
      registerLocalTools([
        {
          name: "go",
          description: "Go.",
          routes: [location.pathname],
          run: () => (history.pushState(null, "", "/b"), "Gone."),
        },
        { name: "wait", description: "Wait.", run: () => new Promise(() => (globalThis.isWaiting = true)) },
      ]).then(() => {})
    );
    const waiting = tab.agent.error("wait");
    await tab.page.waitForFunction(() => globalThis.isWaiting);
    assert.deepEqual([await tab.agent.call("go"), (await waiting).code], ["Gone.", "cancelled"]);
  });

  await t.step("a page-local tool cannot take a server tool's name, whichever came first", async () => {
    await using tab = await start();
    await tab.relist("early");
    await tab.page.evaluate(async () => {
      const tools = ["early", "late"].map((name) => ({ name, description: "Local.", run: () => "local" }));
      await registerLocalTools(tools, { onError: ({ message }) => errors.push(message) });
    });
    assert.deepEqual([await tab.agent.call("early", { size: 1 }), await tab.agent.call("late")], ["é", "local"]);
    await tab.relist("early", "late");
    assert.equal(await tab.agent.call("late", { size: 1 }), "é");
    await tab.relist("other");
    await tab.agent.sees(["other"]);
    assert.deepEqual((await tab.page.evaluate(() => errors)).map((message) => /"(\w+)"/.exec(message)[1]), [
      "early",
      "late",
    ]);
  });
});
