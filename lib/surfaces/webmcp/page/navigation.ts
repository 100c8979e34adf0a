/** Calls `listener` whenever the page's address may have changed, also in a single-page app, until `signal` aborts. */
export function onNavigation(listener: () => void, signal: AbortSignal): void {
  // The Navigation API reports `pushState` too. Without it, an app must say when it has navigated.
  const { navigation } = globalThis as { navigation?: EventTarget };
  let timer: ReturnType<typeof setTimeout>;
  // It fires inside `pushState`, before the app has updated its own state, or a tool that navigates has returned.
  const soon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => signal.aborted || listener());
  };
  (navigation ?? globalThis).addEventListener(navigation ? "currententrychange" : "popstate", soon, { signal });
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
