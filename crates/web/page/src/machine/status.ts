// The bar under the screen: what the run is doing, and which buttons apply.

import { byId, setText } from "../dom";
import type { Status } from "../engine/types";

const PAUSE_LABELS = { running: "Pause", paused: "Go on", ended: "Run again", failed: "Run again" };

export function showStatus({ state, message, seconds, isFast, place }: Status): void {
  const bar = byId("console");
  if (bar.dataset.state !== state) {
    bar.dataset.state = state;
    byId("pause").ariaLabel = PAUSE_LABELS[state];
    byId("pause").title = `${PAUSE_LABELS[state]} (F10)`;
    for (const name of ["fast", "step"]) {
      byId<HTMLButtonElement>(name).disabled = state === "ended" || state === "failed";
    }
  }
  if (byId("fast").ariaPressed !== String(isFast)) byId("fast").ariaPressed = String(isFast);
  setText(byId("status"), message || "Running");
  setText(byId("line"), state === "running" && place ? `line ${place.line}` : "");
  setText(byId("clock"), `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`);
}
