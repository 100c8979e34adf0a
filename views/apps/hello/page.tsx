import { useTool } from "@toolface/core/view";
import type { greet } from "../../../tools/greet.ts";
import "./hello.css";

export default function Hello() {
  const { input, output } = useTool<typeof greet>();
  return (
    <main class="hello">
      <span class="wave" aria-hidden="true">👋</span>
      <div>
        <h1>{output?.message ?? `Hello, ${input?.name ?? ""}…`}</h1>
        <p>A Preact page, shown by your host.</p>
      </div>
    </main>
  );
}
