import { type Backend, failed } from "../contract.ts";

const RETRY_DELAY_MS = 300;

/** The backend that `createWebMcpHandlers` serves at `url/manifest` and `url/invoke`. */
export function httpBackend(url: string): Backend {
  const post = (path: string, body: unknown, signal: AbortSignal): Promise<Response> =>
    fetch(`${url.replace(/\/$/, "")}/${path}`, {
      method: "POST",
      mode: "same-origin",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
      signal,
    });

  return {
    async manifest(page, signal) {
      const response = await post("manifest", { page }, signal);
      if (response.status === 401) return { tools: [] };
      if (response.ok) return await response.json();
      const { error } = await response.json().catch(() => ({}));
      throw new Error(`Cannot list the tools: ${error?.message ?? `HTTP ${response.status}`}`);
    },

    async invoke(invocation, signal) {
      const attempt = async () => {
        const response = await post("invoke", invocation, signal);
        // A gateway's error says nothing of the call, as a lost connection does not.
        if (response.status > 501) throw new Error(`HTTP ${response.status}`);
        if (response.headers.get("content-type")?.includes("json")) return await response.json();
        return failed("failed", `The server answered with HTTP ${response.status}.`);
      };
      // Safe to repeat: the call has a key, or changes nothing.
      return await attempt()
        .catch(() => new Promise((resolve) => setTimeout(resolve, RETRY_DELAY_MS)).then(attempt))
        .catch(() => failed("unreachable", "The server cannot be reached. The call may or may not have run."));
    },
  };
}
