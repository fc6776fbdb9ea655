// The machine's keys: a keypad to press, and which key of the keyboard stands for which.

import { byId, element, fill, holdable } from "../dom";
import { call } from "../engine/client";
import type { KeyHelp, Machine } from "../engine/types";
import { idOf } from "../machine/keyboard";

/** The named keys that are drawn with a sign. */
const SIGNS: Record<string, string> = { UP: "↑", DOWN: "↓", LEFT: "←", RIGHT: "→", BACKSPACE: "⌫" };

export function showKeypad(machine: Machine): void {
  const rows = machine.keypad.map((caps) => element("div", {}, ...caps.map(key)));
  fill(byId("keypad"), ...rows).classList.toggle(
    "narrow",
    machine.keypad.every((caps) => caps.length <= 6),
  );
}

export function showKeyHelp(keys: KeyHelp[]): void {
  const entry = ({ key, help }: KeyHelp): HTMLElement =>
    element("div", {}, element("dt", {}, element("kbd", {}, key)), element("dd", {}, help));
  fill(byId("machine-keys"), ...keys.map(entry));
}

/** A button for a key, as a key script spells it. */
export function key(cap: string): HTMLElement {
  const name = /^\{(.+)\}$/.exec(cap)?.[1] ?? cap.charAt(0);
  const face = SIGNS[name] ?? name;
  const className = name === "SPACE" ? "named space" : face.length > 1 ? "named" : "";
  // Tab passes by the keys that the keyboard has too.
  const key = element(
    "button",
    { type: "button", className, ariaLabel: name, tabIndex: face.length > 1 ? 0 : -1 },
    face,
  );
  const id = idOf(`keypad ${cap}`);
  holdable(
    key,
    () => call("press", id, cap),
    () => call("keyUp", id),
  );
  return key;
}
