// The first screen's box, what is given to the page by mistake, and Back.

import assert from "node:assert/strict";
import { ROOT, scenario } from "./harness";

const HELLO = '10 PRINT "HELLO"\n20 POKE 53280,0';

scenario("what is typed in the box outlives a reload, and pastes outside it", async (reader) => {
  const box = reader.page.locator("#paste");
  await box.fill("10 PRINT 1");
  await reader.page.reload();
  await reader.page.locator("#home h1").click();
  await reader.paste("No program,\nonly words.");
  await reader.finds("#paste-error", "No program was found");
  await reader.paste(HELLO);
  await reader.sees("HELLO");
  await reader.goHome();
  assert.equal(await box.inputValue(), "10 PRINT 1");
});

scenario("a refused paste is shown with the reason, and gives way to the next", async (reader) => {
  await reader.page.locator("#paste-machine").selectOption("ti99");
  await reader.page.locator("#paste").focus();
  await reader.paste("Dear reader,\nthe listing will follow next month.");
  await reader.finds("#paste-error", "No program was found");
  assert.match(await reader.page.locator("#paste").inputValue(), /next month/);
  await reader.paste(HELLO);
  await reader.sees("HELLO");
  assert.equal(await reader.page.locator("#machine").inputValue(), "c64");
});

scenario("the choice of a machine holds for one file", async (reader) => {
  await reader.page.locator("#paste-machine").selectOption("atari");
  await reader.drop("hello.txt", Buffer.from(HELLO));
  await reader.finds("#language", "Atari");
  await reader.goHome();
  await reader.paste(`${HELLO}\n30 END`);
  await reader.finds("#language", "Commodore");
});

scenario("an address and a folder get a message that says what to do", async (reader) => {
  await reader.paste("https://example.org/magazine/listing.html\n");
  await reader.finds("#paste-error", /address.*copy all of its text/);

  const input = await reader.page.context().newCDPSession(reader.page);
  const data = { items: [], files: [`${ROOT}/examples`], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await input.send("Input.dispatchDragEvent", { type, x: 50, y: 300, data });
  }
  await reader.finds("#notice", /“examples” is a folder.*drop those/);
});

scenario("listings of one name are told apart by a line", async (reader) => {
  await reader.run("c64", "10 REM DEMO", "20 PRINT 111");
  await reader.run("c64", "10 REM DEMO", "20 PRINT 222");
  await reader.goHome();
  await reader.finds(".resume", "20 PRINT 222");
  await reader.press(/20 PRINT 111/);
  await reader.sees("111");
});

scenario("Back closes a dialog and leaves full screen, and only then goes home", async (reader) => {
  const { page } = reader;
  await reader.paste(HELLO);
  for (const [button, layer] of [
    ["Share", "dialog[open]"],
    ["Full screen", "#console:fullscreen"],
  ] as const) {
    await reader.press(button);
    await page.locator(layer).waitFor();
    await page.goBack();
    await page.locator(layer).waitFor({ state: "detached" });
    assert(await page.locator("#bench").isVisible());
  }
  await reader.share();
  await page.goBack();
  await reader.press("Try this damaged article");
  await reader.sees("STEER");
});
