// The message that stands while an input is read, with its progress and a way to cancel.

import { byId, setText } from "./dom";

/** A reading that takes longer than this, in milliseconds, is shown. */
const PATIENCE = 300;

const [message, bar] = [byId("busy"), byId<HTMLProgressElement>("busy-progress")];
let timer: number | undefined;

export function beginBusy(): void {
  showProgress("Reading…");
  clearTimeout(timer);
  timer = window.setTimeout(() => message.removeAttribute("hidden"), PATIENCE);
}

/** `share` is how much is done, of 1, where that is known. */
export function showProgress(text: string, share?: number): void {
  setText(byId("busy-text"), text);
  bar.hidden = share === undefined;
  bar.value = share ?? 0;
}

/** Says whether the message had come up. */
export function endBusy(): boolean {
  const wasShown = !message.hidden;
  clearTimeout(timer);
  message.hidden = true;
  return wasShown;
}
