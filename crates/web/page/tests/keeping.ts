// What survives a reload, and what a share link carries and leaves alone.

import assert from "node:assert/strict";
import { host, mainScenario, scenario } from "./harness";
import { SAVER } from "./programs";

const write = (word: string): string[] => [
  `10 OPEN #1,8,0,"D:NOTE":PRINT #1;"${word}":CLOSE #1`,
  `20 PRINT "WROTE ${word}"`,
];
const READ = ['10 DIM A$(20):OPEN #1,4,0,"D:NOTE":INPUT #1,A$', '20 PRINT "FOUND ";A$'];

mainScenario("the editor's text, its findings and the disk survive a reload", async (reader) => {
  await reader.run("atari", ...write("SECRET"));
  await reader.finds("#disk-files", "NOTE");
  await reader.run("atari", ...READ);
  await reader.append(/^20 /, ';"!"\nhalf a thought');
  await reader.finds("#tally", "1 unresolved");

  await reader.page.reload();
  await reader.sees("FOUND SECRET!");
  await reader.finds(".mark.unresolved", "half a thought");
});

scenario("a repair that was undone stays undone, and can still be applied", async (reader) => {
  await reader.press("Try this damaged article");
  const finding = reader.page.locator("#findings-list .finding", { hasText: "Line 120" });
  await finding.getByRole("button", { name: "Undo" }).click();
  await reader.waitsUntil("failed");
  await reader.page.reload();
  await reader.waitsUntil("failed");
  await finding.locator(".apply").click();
  await reader.sees("STEER WITH CURSOR");
});

scenario("a share link runs the edited program, without the article unless asked", async (reader) => {
  await reader.press("Try this damaged article");
  await reader.append(/^100 /, '\n105 PRINT "SHARED {RED}✓":END');
  const [listing, link] = [await reader.listing(), await reader.share()];
  assert.match(link, /^#v1=[\w-]+$/);

  await reader.visit(link);
  await reader.sees("SHARED");
  assert.equal(await reader.listing(), listing);
  await reader.finds("#pane-article", "no article");
});

scenario("each of a program's parts can be edited, and a link carries them all", async (reader) => {
  await reader.run(
    "ti83",
    "PROGRAM:MAIN",
    ":ClrHome",
    ":prgmHELPER",
    ":Disp A+1",
    "",
    "PROGRAM:HELPER",
    ":41→A",
  );
  await reader.sees("42");
  await reader.page.locator("#part").selectOption({ label: "HELPER" });
  await reader.append("41→A", ":2A→A");
  const link = await reader.share();
  await reader.visit(link);
  await reader.sees("83");
});

scenario("opening a link touches neither the reader's text nor their disk", async (reader) => {
  await reader.run("atari", ...write("THEIRS"));
  const link = await reader.share();
  await reader.run("atari", ...write("MINE"));
  await reader.sees("WROTE MINE");
  await reader.run("atari", ...READ);
  await reader.append(/^20 /, ';" STILL"');
  await reader.page.keyboard.press("Control+Enter");
  await reader.sees("FOUND MINE STILL");

  await reader.visit(link);
  await reader.sees("WROTE THEIRS");
  await reader.finds("#disk-files", "NOTE");
  await reader.goHome();
  await reader.press(/edited$/);
  await reader.sees("FOUND MINE STILL");
});

scenario("a link that is cut short, or from a later release, says so", async (reader) => {
  await reader.run("atari", ...READ);
  const link = await reader.share();
  await reader.visit(link.slice(0, -9));
  await reader.finds("#notice", "damaged or cut short");
  await reader.visit(link.replace("v1", "v99"));
  await reader.finds("#notice", "later release");
});

scenario("a save that has been seen outlives a reload that follows at once", async (reader) => {
  await reader.run("ti84ce", ...SAVER);
  await reader.sees("SAVE 0");
  // Each look at the screen's text is the earliest that a person could know of the save.
  await reader.page.evaluate(() => {
    const screen = document.getElementById("screen-text") as HTMLElement;
    const reload = (): unknown => screen.textContent.includes("SAVE 2") && location.reload();
    new MutationObserver(reload).observe(screen, { childList: true });
  });
  await reader.answers(["SAVE 0", "2"]);
  await Promise.all([reader.page.waitForEvent("load"), reader.answers(["SAVE 1", "2"])]);
  await reader.sees("SAVE 2");
});

scenario("a save outlives a rewind past it, and a new game", async (reader) => {
  await reader.run("ti84ce", ...SAVER);
  await reader.finds("#clock", /0:0[2-9]/);
  await reader.answers(["SAVE 0", "2"]);
  await reader.sees("SAVE 1");
  await reader.page.keyboard.down("PageUp");
  await reader.finds("#clock", "0:00");
  await reader.page.keyboard.up("PageUp");
  await reader.answers(["SAVE 0", "1"]);
  await reader.sees("GAME 1");
  await reader.press("Restart");
  await reader.sees(/GAME 1\s+SAVE 1/);
});

scenario("removing an edited game's row leaves the game's disk", async (reader) => {
  await reader.press(/^minesweeper /i);
  await reader.finds("#disk-count", /\d/);
  await reader.page.locator(".cm-content").press("Control+End");
  await reader.page.keyboard.type("\nStop");
  await reader.tab("Disk");
  const [chooser] = await Promise.all([reader.page.waitForEvent("filechooser"), reader.press("Add a file")]);
  await chooser.setFiles({ name: "NOTES", mimeType: "text/plain", buffer: Buffer.from("mine") });
  await reader.finds("#disk-files", "NOTES");

  await reader.goHome();
  reader.page.once("dialog", (dialog) => dialog.accept());
  await reader.press("Remove minesweeper");
  await reader.page.locator("#recent").waitFor({ state: "hidden" });
  await reader.visit();
  await reader.press(/^minesweeper /i);
  await reader.finds("#disk-files", "NOTES");
});

scenario("after one visit, the page works with no network", async (reader) => {
  await reader.page.evaluate(() => navigator.serviceWorker.ready);
  assert(!host.requests.some((file) => file.includes("reader")), "the reader must wait until it is needed");
  host.isDown = true;
  await reader.visit("?seed=1");
  await reader.press("Try this damaged article");
  await reader.sees("STEER WITH CURSOR");
});

scenario("an edit outlives a reload while the database is held up", async (reader) => {
  await reader.run("c64", '10 PRINT "HELLO"', "20 END");
  await reader.sees("HELLO");
  await reader.page.evaluate(async () => {
    const request = indexedDB.open("typein");
    await new Promise((resolve) => request.addEventListener("success", resolve));
    const store = request.result.transaction("edits", "readwrite").objectStore("edits");
    const keepBusy = (): void => store.count().addEventListener("success", keepBusy);
    keepBusy();
  });
  await reader.append(/^10 /, ';"MINE"');
  await reader.page.reload();
  await reader.sees("HELLOMINE");
});
