// What covers the page: a dialog, a menu, full screen. Each gets an entry in the browser's history, so that Back
// closes it and does no more.

/** Whether the current entry was made for a layer. It outlasts one that was closed in some other way. */
let isOnLayer = Boolean(history.state?.isLayer);

/** To be called as a layer opens. */
export function enterLayer(): void {
  if (!history.state?.isLayer) history.pushState({ ...history.state, isLayer: true }, "");
  isOnLayer = true;
}

/** Goes on to a new entry of the history. */
export function pushEntry(state: object | null): void {
  const address = location.pathname + location.search;
  history[history.state?.isLayer ? "replaceState" : "pushState"](state, "", address);
  isOnLayer = false;
}

/** Calls `moved` when Back or Forward has led anywhere but out of a layer. */
export function onHistory(isShown: () => boolean, moved: () => void): void {
  addEventListener("popstate", () => {
    const [wasOpen, wasOnLayer] = [closeLayers(), isOnLayer];
    isOnLayer = Boolean(history.state?.isLayer);
    if (!isShown()) moved();
    else if (wasOnLayer && !wasOpen) history.back();
  });
}

/** Says whether any was open. */
export function closeLayers(): boolean {
  const open = [...document.querySelectorAll<HTMLElement>("dialog[open], :popover-open, :fullscreen")];
  for (const layer of open) {
    if (layer instanceof HTMLDialogElement) layer.close();
    else if (layer.popover) layer.hidePopover();
    else void document.exitFullscreen();
  }
  return open.length > 0;
}
