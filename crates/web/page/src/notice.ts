// Messages for the user. A task that fails with nobody waiting for it ends up here too.

import { byId } from "./dom";
import { Cancelled } from "./threads/thread";

const notice = byId("notice");

/** A `calm` message tells of no trouble. */
export function notify(message: string, tone?: "calm"): void {
  notice.className = tone ?? "";
  byId("notice-text").textContent = sentence(message);
  notice.hidden = false;
}

export function dismiss(): void {
  notice.hidden = true;
}

export function report(error: unknown): void {
  if (!(error instanceof Cancelled)) notify(error instanceof Error ? error.message : String(error));
}

/** The engine words its messages as clauses. One that starts with a file's name keeps its case. */
export function sentence(clause: string): string {
  const start = /^[a-z]+ /.test(clause) ? clause.charAt(0).toUpperCase() : clause.charAt(0);
  return start + clause.slice(1) + (/[.?!]$/.test(clause) ? "" : ".");
}

byId("notice-close").onclick = dismiss;
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  report(event.reason);
});
