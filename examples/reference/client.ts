/** The single-page app. Its buttons call the same tools as the agent does, and both are shown by `showResult`. */
import { defineTool } from "@toolface/core";
import { type MountedWidget, mountWidget } from "@toolface/core/browser";
import { connectWebMcp, type InvocationResult, registerLocalTools } from "@toolface/core/webmcp";

const find = <Found extends HTMLElement>(selector: string) => document.querySelector<Found>(selector)!;
const findAll = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)];

let user: { id: string; workspace: string; scopes: string[] } | null = await (await fetch("/session")).json();
let widget: MountedWidget | undefined;
/** Ends the buttons' calls when the user changes, so that one user's results are not shown to the next. */
let session = new AbortController();
const press = (name: string, input?: unknown) => tools.call(name, input, { signal: session.signal });

const tools = connectWebMcp({
  page: () => ({
    workspace: user?.workspace,
    project: new URLSearchParams(location.search).get("project") ?? "launch",
  }),
  onResult: showResult,
  onError: ({ message }) => (find("output").textContent = message),
});

const localTools = await registerLocalTools([defineTool({
  name: "to_fahrenheit",
  description: "Convert a temperature from Celsius to Fahrenheit, and show it.",
  input: { type: "object", properties: { celsius: { type: "number" } }, required: ["celsius"] },
  routes: ["/public"],
  run: ({ celsius }) => find("output").textContent = `${celsius} °C is ${(celsius * 1.8 + 32).toFixed(1)} °F.`,
})]);

function showResult(result: InvocationResult) {
  find("output").textContent = !result.ok ? result.error.message : typeof result.data === "string" ? result.data : "";
  if (!result.ok) return;
  const { tasks } = Object(result.data) as { tasks?: { title: string; done: boolean }[] };
  if (tasks) {
    const items = tasks.map(({ title, done }) =>
      Object.assign(document.createElement("li"), { textContent: title, className: done ? "done" : "" })
    );
    find("ul").replaceChildren(...items);
  }
  if (result.widget) {
    widget?.unmount();
    widget = mountWidget(find("#widget"), result.widget);
  }
}

function draw() {
  if (location.pathname === "/") history.replaceState(null, "", "/tasks");
  const name = location.pathname.slice(1);
  for (const section of findAll("section")) {
    section.hidden = section.id !== (user || name === "public" ? name : "sign-in");
  }
  for (const link of findAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === location.pathname ? "page" : null;
  }
  for (const control of findAll("[data-writes]")) control.hidden = !user?.scopes.includes("write");
  find("#user").textContent = user?.id ?? "";
  find("#sign-out").hidden = !user;
  find("output").textContent = "";
  if (user && name === "tasks") void press("list_tasks");
}

async function changeSession(method: string, query = "") {
  session.abort();
  session = new AbortController();
  await fetch(`/session${query}`, { method });
  user = await (await fetch("/session")).json();
  widget?.unmount();
  draw();
  await tools.refresh();
}

for (const link of findAll("nav a")) {
  link.onclick = (event) => {
    event.preventDefault();
    history.pushState(null, "", link.getAttribute("href"));
    draw();
  };
}
for (const button of findAll("[data-user]")) {
  button.onclick = () => changeSession("PUT", `?user=${button.dataset.user}`);
}
for (const button of findAll("[data-tool]")) button.onclick = () => press(button.dataset.tool!);
find("#sign-out").onclick = () => changeSession("DELETE");
find("#tasks form").onsubmit = async (event) => {
  event.preventDefault();
  const field = find<HTMLInputElement>("#tasks input");
  if ((await press("add_task", { title: field.value })).ok) field.value = "";
};
find("#public form").onsubmit = (event) => {
  event.preventDefault();
  void localTools.call("to_fahrenheit", { celsius: find<HTMLInputElement>("#public input").valueAsNumber });
};
addEventListener("popstate", draw);

find("footer").textContent = tools.status === "connected"
  ? "WebMCP is on: your browser's agent can use this page's tools."
  : "This browser has no WebMCP. The buttons work all the same.";
draw();
