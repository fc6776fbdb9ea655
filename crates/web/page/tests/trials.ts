// What a person is told about a program that is not whole, or does not play as it is printed.

import assert from "node:assert/strict";
import { scenario } from "./harness";

/** For a calculator. Nothing gives D a first value, so it is over before a key can be pressed. */
const UNSET = [
  "ClrHome",
  "5→X",
  "Repeat X=L",
  "X→L",
  "getKey",
  "If Ans",
  "Ans→D",
  "If D=24",
  "X-1→X",
  "If D=26",
  "X+1→X",
  'Output(3,X,"O")',
  "For(T,1,99)",
  "End",
  "End",
];

scenario(
  "a program that stalls as printed runs with the suggestions, and Ctrl+Z goes back",
  async (reader) => {
    await reader.run("ti83", ...UNSET);
    await reader.finds("#advice", "runs with typein's suggestions");
    await reader.finds("#status", "Press a key to start");
    await reader.page.keyboard.press("ArrowRight");
    await reader.sees("OOO");
    await reader.page.keyboard.press("ControlOrMeta+Z");
    await reader.button("Mend it").waitFor();
    assert.equal(await reader.page.locator(".cm-line").count(), UNSET.length);
  },
);

scenario("an excerpt is called one, never clean, and a whole game is offered", async (reader) => {
  const listing = ["PROGRAM:SWEEP", ":ClrHome", ":For(I,1,8)", ":Output(I,1,[D](I,1))", ":End", ":prgmCELL"];
  await reader.paste(
    `Minesweeper\n\nThis part of my minesweeper draws the board.\n\n${listing.join("\n")}\n`,
  );
  await reader.finds("#advice", /excerpt.*prgmCELL/);
  assert.equal(await reader.page.locator("#tally .clean:visible").count(), 0);
  await reader.press("Play our minesweeper");
  await reader.finds("#tab-article", "How to play");
});
