/** Reports the size that the content wants, now and whenever it changes. */
export function watchSize(report: (size: { width: number; height: number }) => void): void {
  const root = document.documentElement;
  let last = { width: 0, height: -1, viewport: 0 };
  let echoes = 0;
  let isScheduled = false;

  function measure(): void {
    isScheduled = false;
    const { style } = root;
    const own = style.height;
    style.height = "max-content";
    const now = { width: innerWidth, height: Math.ceil(root.getBoundingClientRect().height), viewport: innerHeight };
    style.height = own;
    // Content that is sized by the viewport, as with `100vh`, grows each time that the host makes room for it.
    // Once can be chance; twice in a row, it would go on for ever.
    const growth = now.viewport - last.viewport;
    const hasChanged = now.height !== last.height || now.width !== last.width;
    if (hasChanged) echoes = last.viewport && growth > 0 && now.height - last.height >= growth ? echoes + 1 : 0;
    if (hasChanged && echoes < 2) report({ width: now.width, height: now.height });
    last = now;
  }

  function schedule(): void {
    // Not `requestAnimationFrame`, which never fires in a frame that is hidden until it has a size.
    if (!isScheduled) setTimeout(measure, 16);
    isScheduled = true;
  }

  const observer = new ResizeObserver(schedule);
  for (const element of [root, document.body]) observer.observe(element);
  // With `height: 100%` on both, neither is resized when the content is.
  new MutationObserver(schedule).observe(document.body, {
    childList: true,
    characterData: true,
    attributes: true,
    subtree: true,
  });
  addEventListener("resize", schedule);
  schedule();
}
