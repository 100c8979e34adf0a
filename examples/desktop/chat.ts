/** A conversation in a terminal: lines go in, and replies come out as they are written. */
import type { LoadedApp } from "@toolface/core";
import { type McpServerAddress, queryApp } from "@toolface/core/agent";

/** The parts of the SDK's messages that are shown. */
interface Message {
  type: string;
  subtype?: string;
  event?: { type: string; delta?: { type?: string; text?: string } };
  message?: { content?: string | Block[] };
  is_error?: boolean;
  result?: string;
  errors?: string[];
}

interface Block {
  type: string;
  text?: string;
  is_error?: boolean;
  content?: string | Block[];
}

export interface ChatSettings<Options> {
  lines: AsyncIterable<string>;
  write(text: string): void;
  /** More options for the SDK. */
  options?: Options;
  /** The same app over MCP, for when the in-process tools fail. */
  mcpServer?: McpServerAddress;
}

/** Runs until `lines` ends and the last reply is complete. `query` is the SDK's. */
export async function chat<Options extends object, Prompt>(
  query: (parameters: { prompt: string | AsyncIterable<Prompt>; options?: Options }) => AsyncGenerator<object, void>,
  app: LoadedApp,
  { lines, write, options, mcpServer }: ChatSettings<NoInfer<Options>>,
): Promise<void> {
  let isMidLine = false;

  function print(text: string): void {
    // A model or a tool could otherwise send the terminal escape sequences.
    const safe = text.replace(/[^\P{Cc}\n\t]/gu, "");
    if (!safe) return;
    isMidLine = !safe.endsWith("\n");
    write(safe);
  }
  const endLine = (): void => print(isMidLine ? "\n" : "");
  const note = (label: string, text: string): void => print(`${isMidLine ? "\n" : ""}[${label}] ${text}\n`);

  const messages = queryApp(query, app, {
    prompt: withoutBlanks(lines),
    options: { ...options, includePartialMessages: true } as Options,
    mcpServer,
    onEvent(event) {
      if (event.event === "fallback" || event.event === "error") note(event.event, event.message);
    },
  });
  for await (const message of messages as AsyncIterable<Message>) {
    const { type, event } = message;
    if (event?.delta?.type === "text_delta") print(event.delta.text ?? "");
    if (event?.type === "content_block_stop" || type === "result") endLine();
    // The messages have each error as the model reads it.
    if (type === "user") { for (const error of toolErrorsIn(message)) note("tool error", error); }
    if (type === "result" && message.is_error) {
      note("error", message.errors?.join(" ") || message.result || String(message.subtype));
    }
  }
}

async function* withoutBlanks(lines: AsyncIterable<string>): AsyncGenerator<string> {
  for await (const line of lines) if (line.trim()) yield line;
}

function toolErrorsIn({ message }: Message): string[] {
  const blocks = Array.isArray(message?.content) ? message.content : [];
  return blocks.filter(({ type, is_error }) => type === "tool_result" && is_error).map(({ content = "" }) =>
    typeof content === "string" ? content : content.map(({ text }) => text ?? "").join(" ")
  );
}
