// From a damaged article to a mended listing.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { EXAMPLE, typein, written } from "./command";
import { mainScenario, scenario } from "./harness";

const ARTICLE = readFileSync(EXAMPLE, "utf8");

scenario("a pasted article is repaired as on the command line, and runs beside its prose", async (reader) => {
  await reader.paste(ARTICLE);
  await reader.sees("STEER WITH CURSOR LEFT AND RIGHT");
  assert.equal(await reader.page.locator("#machine").inputValue(), "c64");
  await reader.finds("#pane-article", "the bay is full of rocks");
  await reader.finds(".token-keyword", "POKE");
  assert.equal(await reader.listing(), typein("fix", EXAMPLE));

  await reader.row(/^120 /).locator(".mark").hover();
  await reader.finds(".hover .finding del", "0");
  await reader.finds(".hover .finding .why", /\w/);
});

scenario(
  "one click takes an alternative, and Ctrl+Z takes it back from outside the editor",
  async (reader) => {
    await reader.run("c64", '10 PR1NT "START":G0SUB 100', "20 END", '100 PRINT 4S;"WAYS":RETUHN');
    await reader.sees("45 WAYS");
    await reader.page.locator(".mark", { hasText: "45" }).hover();
    await reader.page.locator(".hover").getByRole("button", { name: "Use 48" }).click();
    await reader.sees("48 WAYS");
    await reader.finds("#findings-list .alternative", "45");
    assert.equal(await reader.page.locator("#screen:focus").count(), 1, "the keys must go to the machine");

    await reader.page.keyboard.press("ControlOrMeta+Z");
    await reader.sees("45 WAYS");
    await reader.finds(".mark", "45");
    assert.match(await reader.listing(), /PRINT 45;/);
  },
);

mainScenario("a repair can be undone and applied again, and the run follows", async (reader) => {
  await reader.press("Try this damaged article");
  const finding = reader.page.locator("#findings-list .finding", { hasText: "Line 120" });
  await finding.getByRole("button", { name: "Undo" }).click();
  await reader.finds("#status", /SYNTAX +ERROR IN 120/);
  await reader.finds(".cm-line.failed", "P0KE");
  await reader.finds("#advice", "Line 120");
  await reader.press("Mend it");
  await reader.sees("STEER WITH CURSOR");
});

scenario("edits are checked as they are typed", async (reader) => {
  await reader.run("c64", "10 PRINT 6*7", '20 PRINT "DONE"');
  await reader.finds("#tally", "Nothing to repair");
  await reader.append(/^10 /, ":GOTO 99\nno number");
  await reader.finds("#findings-list .finding", /Line 10.*99/);
  await reader.finds("#findings-list .unresolved", "starts with its number");
  await reader.finds(".mark.unresolved", "no number");
  await reader.page.keyboard.press("Shift+Home");
  await reader.page.keyboard.type('99 PRINT "MENDED"');
  await reader.finds("#tally", /^(?!.*unresolved)/);
  await reader.page.keyboard.press("ControlOrMeta+Enter");
  await reader.sees(/42\s+MENDED/);
});

scenario("a keyword and an address say what they do", async (reader) => {
  await reader.run("c64", "10 V=53248", "20 POKE V+32,0");
  await reader.page.locator(".token-keyword", { hasText: "POKE" }).hover();
  await reader.finds(".hover .help code", /^POKE /);
  await reader.page.locator(".token-number", { hasText: /^32$/ }).hover();
  await reader.finds(".hover .help", /53280.*border/i);
});

scenario(
  "an article's programs can be picked, and the machine changed, with no edit lost",
  async (reader) => {
    const program = (word: string): string => `10 PRINT "${word}"\n20 FOR I=1 TO 3\n30 PRINT I\n40 NEXT I`;
    await reader.paste(
      `Counting\n\nProgram 1: Atari Version\n\n${program("FIRST")}\n\nProgram 2: VIC Version\n\n${program("SECOND")}\n`,
    );
    await reader.page.locator("#program").selectOption("1");
    await reader.sees("FIRST");
    assert.equal(await reader.page.locator("#screen:focus").count(), 1, "the keys must go to the machine");
    await reader.append(/^40 /, '\n50 PRINT "MINE"');

    await reader.page.locator("#machine").selectOption("vic20");
    await reader.sees("SECOND");
    await reader.page.locator("#program").selectOption("1");
    await reader.sees("MINE");
    assert.equal(await reader.page.locator("#machine").inputValue(), "atari");

    await reader.page.locator("#machine").selectOption("ti99");
    await reader.finds("#language", "TI BASIC");
    assert.match(await reader.listing(), /MINE/);
  },
);

scenario("only the formats that hold a program are offered, each by its name", async (reader) => {
  await reader.run("ti83", "PROGRAM:MAIN", ":prgmHELPER", "", "PROGRAM:HELPER", ":Disp 1");
  await reader.press("Download");
  await reader.finds("#downloads", "Group of programs");
  assert.deepEqual(await reader.page.locator("#downloads code").allTextContents(), [".txt", ".8xg", ".png"]);
  await reader.page.keyboard.press("Escape");
  await reader.waitsUntil("ended");
  const { bytes } = await reader.download(/^Picture/);
  assert.deepEqual(
    [bytes.toString("latin1", 1, 4), bytes.readUInt32BE(16), bytes.readUInt32BE(20)],
    ["PNG", 96, 64],
  );

  await reader.run("ti99", '10 PRINT "FROM TAPE"', "20 END");
  const tape = await reader.download(/^Tape sound/);
  await reader.finds("#notice", "OLD CS1");
  await reader.visit();
  await reader.drop(tape.name, tape.bytes);
  await reader.sees("FROM TAPE");
});

scenario("the machine's own file is the command line's, and runs when dropped", async (reader) => {
  await reader.paste(ARTICLE);
  const file = await reader.download(/\.prg/);
  assert.equal(file.name, "lighthouse.prg");
  assert.deepEqual(file.bytes, written("lighthouse.prg", "convert", EXAMPLE, "-o"));

  await reader.visit();
  await reader.drop(file.name, file.bytes);
  await reader.sees("STEER WITH CURSOR");
});
