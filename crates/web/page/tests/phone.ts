// Playing by touch, on small screens.

import assert from "node:assert/strict";
import { phone, scenario } from "./harness";
import { STICK } from "./programs";
import type { Reader } from "./reader";

const PHONES = [phone(390, 664), phone(844, 390), phone(320, 568)];

/** For a calculator. Reads the arrows, ENTER and CLEAR, and fails on CLEAR. */
const STEERED = [
  "ClrHome",
  "4→X:4→Y",
  "Repeat K=45",
  "getKey→K",
  "X+(K=26)-(K=24)→X",
  "Y+(K=34)-(K=25)→Y",
  "If K=105:0→X",
  'Output(1,1,"AT"):Output(1,4,X):Output(1,7,Y)',
  "End",
  "Disp 1/(K-45)",
];

/** Runs in the page: what is wrong with the layout, as a list. */
function faults(): string[] {
  const boxes = (selector: string): [string, DOMRect][] =>
    [...document.querySelectorAll(selector)]
      .filter((element) => element.checkVisibility())
      .map((element) => [element.id || element.textContent, element.getBoundingClientRect()]);
  const picture = (document.getElementById("picture") as HTMLElement).getBoundingClientRect();
  const controls = boxes("#console button, #stick");
  const isInView = ({ left, top, right, bottom }: DOMRect): boolean =>
    left > -1 && top > -1 && right < innerWidth + 1 && bottom < innerHeight + 1;
  const covers = ({ left, top, right, bottom }: DOMRect): boolean =>
    left < picture.right - 1 &&
    right > picture.left + 1 &&
    top < picture.bottom - 1 &&
    bottom > picture.top + 1;
  return [
    ...(isInView(picture) && picture.width >= 240 ? [] : ["the picture is cut off, or small"]),
    ...(document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : []),
    ...controls.filter(([, box]) => !isInView(box) || covers(box)).map(([name]) => `${name} is misplaced`),
    ...boxes("button, select, #brand")
      .filter(([, box]) => Math.min(box.width, box.height) < 43.9)
      .map(([name]) => `${name} is small`),
  ];
}

function tap(reader: Reader, name: string): Promise<void> {
  return reader.page.locator("#console").getByRole("button", { name, exact: true }).tap();
}

for (const device of PHONES) {
  const size = `${device.viewport?.width} by ${device.viewport?.height}`;
  scenario(
    `at ${size}, the picture and the program's keys are in view together, and stay put`,
    async (reader) => {
      const places = (): Promise<unknown> =>
        reader.page
          .locator("#transport button, #pad button")
          .evaluateAll((all) => all.map((it) => JSON.stringify(it.getBoundingClientRect())));
      await reader.run("ti83", ...STEERED);
      await tap(reader, "RIGHT");
      await reader.sees(/AT 5\s+4/);
      await tap(reader, "ENTER");
      await reader.sees(/AT 0\s+4/);
      assert.deepEqual(await reader.page.evaluate(faults), []);

      const before = await places();
      await tap(reader, "CLEAR");
      await reader.waitsUntil("failed");
      assert.deepEqual(await places(), before);

      await tap(reader, "Full screen");
      await reader.page.locator("#console:fullscreen").waitFor();
      assert.deepEqual(await reader.page.evaluate(faults), []);
    },
    device,
  );
}

scenario(
  "a phone's own keyboard types, and the stick is a joystick",
  async (reader) => {
    await reader.run("atari", "5 DIM A$(9):INPUT A$:PRINT A$;A$", ...STICK);
    await reader.sees("?");
    await tap(reader, "Keyboard");
    await reader.page.keyboard.insertText("ox");
    await reader.sees("?OX");
    await reader.page.keyboard.press("Backspace");
    await reader.sees(/\?O(?!X)/);
    await reader.page.keyboard.insertText("k");
    await reader.page.keyboard.press("Enter");
    await reader.sees(/OKOK\s+READY\s+AT 115/);

    await reader.page.locator("#stick").tap({ position: { x: 110, y: 58 } });
    await reader.sees("AT 107");
    await tap(reader, "Fire");
    await reader.sees("AT 15");
    assert.deepEqual(await reader.page.evaluate(faults), []);
  },
  phone(320, 568),
);

scenario(
  "a scroll that starts on the keypad presses nothing, and a tap does",
  async (reader) => {
    await reader.run("ti99", '10 INPUT "WORD? ":A$', '20 PRINT "GOT ";A$');
    await reader.sees("WORD?");
    const key = (name: string) => reader.page.locator("#keypad").getByRole("button", { name, exact: true });
    await key("QUIT").scrollIntoViewIfNeeded();
    const { x = 0, y = 0 } = (await key("QUIT").boundingBox()) ?? {};
    const scrolled = await reader.page.evaluate(() => scrollY);
    const input = await reader.page.context().newCDPSession(reader.page);
    for (const step of [0, 1, 2, 3, 4]) {
      const touchPoints = [{ x: x + 20, y: y + 20 - 25 * step }];
      await input.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
    }
    await reader.page.waitForFunction((before) => scrollY > before, scrolled);
    await input.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });

    await key("Z").tap();
    await reader.sees("WORD? Z");
    await key("ENTER").tap();
    await reader.sees("GOT Z");
  },
  phone(390, 664),
);
