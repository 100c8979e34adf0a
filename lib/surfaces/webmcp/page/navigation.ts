/** Calls `listener` whenever the page's address may have changed, also in a single-page app, until `signal` aborts. */
export function onNavigation(listener: () => void, signal: AbortSignal): void {
  // The Navigation API reports `pushState` too. Without it, an app must say when it has navigated.
  const { navigation } = globalThis as { navigation?: EventTarget };
  (navigation ?? globalThis).addEventListener(navigation ? "currententrychange" : "popstate", listener, { signal });
}

/** Settles as `work` does, or with `onAbort`'s value as soon as `signal` aborts, whether or not `work` heeds it. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal, onAbort: T): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => resolve(onAbort);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
