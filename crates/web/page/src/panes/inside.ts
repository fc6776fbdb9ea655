// A look inside the machine: its variables and stacks, and the screen's text for a screen reader.

import { byId, count, element, fill, setText } from "../dom";
import type { Table } from "../engine/types";

/** What is printed is read aloud at most this often, in milliseconds, and only its last characters. */
const ANNOUNCEMENT_INTERVAL = 1500;
const LONGEST_ANNOUNCEMENT = 400;

let shown = "";
let unannounced = "";
let announcement: number | undefined;

export function showInside(tables: Table[]): void {
  const state = JSON.stringify(tables);
  if (state === shown) return;
  shown = state;
  const none =
    tables.length === 0 && element("p", { className: "empty" }, "The program has set no variables.");
  fill(byId("views"), ...tables.map(table), none);
}

export function showScreenText(screen: string, output: string): void {
  setText(byId("screen-text"), screen);
  unannounced = (unannounced + output).slice(-LONGEST_ANNOUNCEMENT);
  if (unannounced.trim() && announcement === undefined) announce();
}

function announce(): void {
  announcement = undefined;
  if (!unannounced.trim()) return;
  fill(byId("printed"), element("p", {}, unannounced));
  unannounced = "";
  announcement = window.setTimeout(announce, ANNOUNCEMENT_INTERVAL);
}

function table({ title, columns, rows, warnings, more }: Table): HTMLElement {
  const row = (tag: "th" | "td", cells: string[]): HTMLElement =>
    element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  return element(
    "section",
    {},
    element(
      "table",
      {},
      element("caption", { className: "label" }, title),
      element("thead", {}, row("th", columns)),
      element("tbody", {}, ...rows.map((cells) => row("td", cells))),
    ),
    ...warnings.map((warning) => element("p", { className: "warning" }, warning)),
    more > 0 && element("p", { className: "empty" }, `and ${count(more, "more row")}`),
  );
}
