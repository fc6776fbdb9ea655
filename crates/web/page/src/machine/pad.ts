// The controls of a touch screen: the keys that this program reads, its joystick, and the device's own keyboard.

import { byId, fill } from "../dom";
import { call, callInBackground } from "../engine/client";
import type { Controls } from "../engine/types";
import { key } from "../panes/keys";
import { coalesced } from "../tasks";
import { Refusal } from "../threads/thread";
import { idOf } from "./keyboard";

const ARROWS = ["{UP}", "{LEFT}", "{RIGHT}", "{DOWN}"];

const NONE: Controls = { keys: [], joystick: false };
/** For a program in which the trial found none. */
const USUAL: Controls = { keys: [], joystick: true };

/** The program that the pad is for. */
let tried = "";

export function clearPad(): void {
  tried = "";
  showPad(NONE);
}

/** Has a trial play find the controls of the open program, where there is a pad to show them. */
export const fitPad = coalesced(async () => {
  if (!matchMedia("(pointer: coarse)").matches) return;
  try {
    const bundle = await call("bundle", false);
    if (bundle === tried) return;
    tried = bundle;
    const controls = await callInBackground("controls", bundle);
    if (bundle === tried) showPad(controls.keys.length > 0 || controls.joystick ? controls : USUAL);
  } catch (error) {
    // A program that cannot be tried cannot be started either, and the status says why.
    if (!(error instanceof Refusal)) throw error;
  }
});

function showPad({ keys, joystick }: Controls): void {
  // The stick works the arrow keys too.
  const arrows = joystick ? [] : ARROWS.filter((cap) => keys.includes(cap));
  byId("stick").hidden = byId("fire").hidden = !joystick;
  fill(byId("arrows"), ...arrows.map(key)).hidden = arrows.length === 0;
  // A pause or a prompt that the trial did not reach still waits for ENTER.
  const others = new Set([...keys.filter((cap) => !ARROWS.includes(cap)), "{ENTER}"]);
  fill(byId("own-keys"), ...[...others].map(key));
}

/** Such a keyboard reports no keys, and rewrites a word as it grows. So the changes to a hidden field are typed. */
export function listenToDeviceKeyboard(): void {
  const field = byId<HTMLInputElement>("typed");
  let sent = "";
  const clear = (): void => {
    field.value = sent = "";
  };
  const rubOut = (): void => {
    void call("keyDown", idOf("rub out"), "Backspace");
    void call("keyUp", idOf("rub out"));
  };
  byId("type").onclick = () => field.focus({ preventScroll: true });
  field.onblur = clear;
  field.oninput = () => {
    const text = field.value.toUpperCase();
    for (; !text.startsWith(sent); sent = sent.slice(0, -1)) rubOut();
    void call("paste", text.slice(sent.length));
    sent = text;
  };
  field.onkeydown = ({ key }) => {
    if (key === "Backspace" && !sent) rubOut();
    if (key !== "Enter") return;
    void call("paste", "\n");
    clear();
  };
}
