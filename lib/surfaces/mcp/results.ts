import { type CallToolResult, ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
import { isObject, type Json, type JsonObject } from "../../core/json.ts";
import { TREE_KEY, WRAPPED_KEY } from "../../core/results/keys.ts";
import { textsOf } from "../../core/results/result.ts";
import type { App } from "../../core/tools/app.ts";
import type { Outcome } from "../../core/tools/outcome.ts";

export function toCallToolResult({ status, content, data, tree, meta }: Outcome): CallToolResult {
  if (status !== "ok") return { content, isError: true };
  const result: CallToolResult = { content };
  const extras: JsonObject = { ...meta };
  if (tree) extras[TREE_KEY] = tree;
  if (isObject(data)) result.structuredContent = data;
  else if (data !== undefined) {
    // Clients of the 2025 revisions, and views, take only an object.
    result.structuredContent = { result: data };
    extras[WRAPPED_KEY] = true;
  }
  if (Object.keys(extras).length > 0) result._meta = extras;
  return result;
}

/** Only a tool's result can say that it failed. For a resource or a prompt, a failure is the protocol's error. */
export function dataOf({ status, data, content }: Outcome): Json | undefined {
  if (status === "ok") return data;
  const code = ["invalid", "failed", "unknown", "denied"].includes(status)
    ? ProtocolErrorCode.InvalidParams
    : ProtocolErrorCode.InternalError;
  throw new ProtocolError(code, textsOf(content)[0]);
}

/** MCP has a call of an unknown tool fail as a request, and not in its result. */
export function unknownToolMessage({ status, content }: Outcome): string | undefined {
  return status === "unknown" || status === "denied" ? textsOf(content)[0] : undefined;
}

export function serverInfoOf({ name, version = "0.0.0" }: App): { name: string; version: string } {
  return { name, version };
}
