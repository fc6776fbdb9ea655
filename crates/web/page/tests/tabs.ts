// Two tabs on one listing or one disk.

import assert from "node:assert/strict";
import { mainScenario, scenario } from "./harness";
import { SAVER } from "./programs";
import type { Reader } from "./reader";

const HELLO = ['10 PRINT "HELLO"', '20 PRINT "THERE"'];

/** For the C64. Shows the file's records, then adds each key to it, or writes it anew for N. */
const LOG = [
  '10 OPEN 2,8,2,"LOG,S,W":PRINT#2,"FIRST":CLOSE 2',
  '20 OPEN 2,8,2,"LOG,S,R":PRINT "HOLDS";',
  '30 INPUT#2,A$:PRINT " ";A$;:IF ST=0 THEN 30',
  '40 CLOSE 2:PRINT "."',
  '50 GET K$:IF K$="" THEN 50',
  '60 IF K$="X" THEN PRINT "AWAKE":GOTO 50',
  '70 IF K$="N" THEN OPEN 2,8,2,"@0:LOG,S,W":GOTO 90',
  '80 OPEN 2,8,2,"LOG,S,A"',
  "90 PRINT#2,K$:CLOSE 2:GOTO 20",
];

/** Opens the first tab's listing in a second. */
async function twin(reader: Reader): Promise<Reader> {
  const other = await reader.openTab();
  await other.page.locator(".resume").click();
  await other.page.locator("#bench").waitFor();
  return other;
}

mainScenario("an edit outlives another tab that opens its row and changes the machine", async (reader) => {
  await reader.run("c64", ...HELLO);
  const other = await reader.openTab();
  await other.finds(".resume", "HELLO");
  await (await reader.returns()).append(/^20 /, ';"MINE"');
  await (await other.returns()).press(/MINE.*edited$/);
  await other.sees("THEREMINE");

  await (await reader.returns()).append(/^10 /, ';"AGAIN"');
  await (await other.returns()).page.locator("#machine").selectOption("atari");
  await other.finds("#language", "Atari");
  await (await reader.returns()).page.reload();
  await reader.sees(/HELLOAGAIN\s+THEREMINE/);
  assert.equal(await reader.page.locator("#machine").inputValue(), "c64");
});

scenario("two tabs edit two parts, and each sees the other's text", async (reader) => {
  await reader.run("ti83", "PROGRAM:MAIN", ":prgmHELPER", ":Disp A+1", "", "PROGRAM:HELPER", ":41→A");
  await reader.sees("42");
  const other = await twin(reader);
  await other.page.locator("#part").selectOption({ label: "HELPER" });
  await other.append("41→A", ":2A→A");
  await (await reader.returns()).append("Disp", "00");
  await other.page.locator("#part").selectOption({ label: "MAIN" });
  await other.finds(".cm-line", "A+100");
  await reader.page.reload();
  await reader.sees("182");
});

scenario("two edits of one text that cross are both kept", async (reader) => {
  await reader.run("c64", ...HELLO);
  await reader.page.context().addInitScript(() => {
    BroadcastChannel.prototype.postMessage = () => {};
  });
  const other = await twin(reader);
  await other.append(/^20 /, ';"THEIRS"');
  await other.goHome();
  await other.finds(".resume", "THEIRS");
  await (await reader.returns()).append(/^20 /, ';"OURS"');
  await reader.goHome();
  await reader.finds(".resume", '"OURS"');
  await reader.press(/THEIRS/);
  await reader.sees("THERETHEIRS");
});

scenario("a row that another tab removed comes back whole with the next edit", async (reader) => {
  await reader.press("Try this damaged article");
  await reader.sees("STEER");
  const other = await reader.openTab();
  await other.press(/^Remove /);
  await other.page.locator("#recent").waitFor({ state: "hidden" });
  await (await reader.returns()).append(/^100 /, '\n105 PRINT "MINE":END');
  await (await other.returns()).press(/"MINE":END/);
  await other.sees("MINE");
  await other.finds("#pane-article", "the bay is full of rocks");
});

mainScenario("a run that nobody has played learns of another tab's save", async (reader) => {
  await reader.run("ti84ce", ...SAVER);
  const other = await twin(reader);
  await other.sees("SAVE 0");
  await (await reader.returns()).answers(["SAVE 0", "2"]);
  await reader.sees("SAVE 1");
  await (await other.returns()).answers(["SAVE 1", "1"]);
  await other.sees(/GAME 1\s+SAVE 1/);
});

scenario("a save outlives a new game in a tab that was playing already", async (reader) => {
  await reader.run("ti84ce", ...SAVER);
  const other = await twin(reader);
  await other.answers(["GAME 0", "1"]);
  await (await reader.returns()).answers(["GAME 1", "2"]);
  await reader.sees("SAVE 1");
  await (await other.returns()).answers([/GAME 1\s+SAVE 0/, "1"]);
  await other.sees("GAME 2");
  await other.press("Restart");
  await other.sees(/GAME 2\s+SAVE 1/);
});

scenario(
  "records appended in two tabs are all kept, and a file written over can be had back",
  async (reader) => {
    await reader.run("c64", ...LOG);
    await reader.answers(["HOLDS FIRST.", "x"]);
    const other = await twin(reader);
    await other.answers(["HOLDS FIRST.", "x"], ["AWAKE", "b"]);
    await other.sees("HOLDS FIRST B.");
    await (await reader.returns()).answers(["AWAKE", "a"]);
    await reader.sees("HOLDS FIRST A.");
    await reader.press("Restart");
    await reader.sees("HOLDS FIRST B A.");

    await (await other.returns()).answers(["HOLDS FIRST B.", "n"]);
    await other.finds("#notice", "The Disk tab keeps its version");
    await other.tab("Disk");
    await other.button("Restore").first().click();
    await other.sees("HOLDS FIRST B A.");
  },
);
