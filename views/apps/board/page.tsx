import { useCallTool, useHost, useTool } from "@toolface/core/view";
import { useState } from "preact/hooks";
import type { addTask, moveTask, removeTask, showBoard, Task } from "../../../tools/board.ts";
import "./board.css";

const COLUMNS = [["todo", "To do"], ["doing", "Doing"], ["done", "Done"]] as const;

export default function Board() {
  const { output } = useTool<typeof showBoard>();
  const host = useHost();
  const add = useCallTool<typeof addTask>("add_task");
  const move = useCallTool<typeof moveTask>("move_task");
  const remove = useCallTool<typeof removeTask>("remove_task");
  const [changed, setChanged] = useState<Task[]>();
  const [draft, setDraft] = useState("");

  const tasks = changed ?? output?.tasks;
  const isBusy = !tasks || add.pending || move.pending || remove.pending;
  const error = add.error ?? move.error ?? remove.error;
  const otherMode = host.context.displayMode === "fullscreen" ? "inline" : "fullscreen";

  function show(board?: { tasks: Task[] }) {
    if (!board) return;
    setChanged(board.tasks);
    // The model does not see calls that a view makes, so tell it how the board stands.
    if (host.capabilities.updateModelContext) void host.updateModelContext(JSON.stringify(board));
  }

  // Not a <form>: a host's sandbox may forbid submitting one.
  async function submit() {
    if (isBusy || !draft.trim()) return;
    const board = await add.call({ title: draft.trim() });
    if (board) setDraft("");
    show(board);
  }

  return (
    <main class="board" aria-busy={isBusy}>
      <header>
        <h1>Tasks</h1>
        <span class="quiet">
          {tasks && `${tasks.filter(({ column }) => column === "done").length} of ${tasks.length} done`}
        </span>
        {host.context.availableDisplayModes?.includes(otherMode) && (
          <button
            type="button"
            onClick={() => host.requestDisplayMode(otherMode)}
          >
            {otherMode === "inline" ? "Shrink" : "Expand"}
          </button>
        )}
      </header>

      <div class="columns">
        {COLUMNS.map(([column, label], index) => (
          <section key={column} class={column} aria-label={label}>
            <h2>{label}</h2>
            <ul>
              {tasks?.filter((task) => task.column === column).map(({ id, title }) => (
                <li key={id}>
                  <p>{title}</p>
                  {([[COLUMNS[index - 1], "←"], [COLUMNS[index + 1], "→"]] as const).map(([target, arrow]) =>
                    target && (
                      <button
                        type="button"
                        key={arrow}
                        aria-label={`Move "${title}" to ${target[1]}`}
                        disabled={isBusy}
                        onClick={() => move.call({ id, column: target[0] }).then(show)}
                      >
                        {arrow}
                      </button>
                    )
                  )}
                  <button
                    type="button"
                    aria-label={`Remove "${title}"`}
                    disabled={isBusy}
                    onClick={() => remove.call({ id }).then(show)}
                  >
                    ×
                  </button>
                </li>
              ))}
            </ul>
          </section>
        ))}
      </div>

      <footer>
        <input
          aria-label="New task"
          placeholder="Add a task…"
          maxLength={200}
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && !event.isComposing && submit()}
        />
        <button type="button" class="primary" disabled={isBusy || !draft.trim()} onClick={submit}>Add</button>
      </footer>
      {error && <p class="error" role="alert">{error}</p>}
    </main>
  );
}
