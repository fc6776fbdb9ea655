// A listing is a stranger's text, and no input may freeze the page.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { SITE, scenario } from "./harness";

scenario("a listing full of HTML is only ever text", async (reader) => {
  const html = "<IMG SRC=X ONERROR=ALERT(1)><I ID=MARKUP>";
  const listing = [
    `10 REM ${html}`,
    `20 A$="${html}":PRINT A$`,
    '30 OPEN 1,8,2,"<I ID=MARKUP>,S,W":PRINT#1,A$:CLOSE 1',
    `40 GOTO 40:REM </SCRIPT>`,
  ];
  await reader.run("c64", ...listing);
  await reader.sees("<IMG SRC=X");
  await reader.append(/^40 /, `\n${html}`);
  await reader.tab("Variables");
  for (const shown of [".cm-line", "#title", "#views", "#disk-files", ".mark"]) {
    await reader.finds(shown, "<I ID=MARKUP");
  }
  await reader.visit(await reader.share());
  await reader.sees("<IMG SRC=X");
  await reader.goHome();
  await reader.finds("#recent-list", "<I ID=MARKUP");
  assert.equal(await reader.page.locator("#MARKUP, img[src=X]").count(), 0);
});

scenario("an endless program can be paused, edited and left", async (reader) => {
  await reader.run("c64", "10 POKE 49152,76:POKE 49153,0:POKE 49154,192", '20 PRINT "LOOPING":SYS 49152');
  await reader.sees("LOOPING");
  await reader.press("Fast-forward");
  await reader.append(/^10 /, ":END");
  await reader.press("Pause");
  await reader.waitsUntil("paused");
  await reader.press("Run");
  await reader.waitsUntil("ended");
});

scenario("a huge paste can be cancelled, and the page goes on", async (reader) => {
  await reader.paste(
    Array.from({ length: 400_000 }, (_, at) => `${at % 60_000} PR1NT "R0W";I*${at}:G0T0 l0`).join("\n"),
  );
  await reader.press("Cancel");
  await reader.run("c64", '10 PRINT "SMALL"', "20 END");
  await reader.sees("SMALL");
});

void test("the site without the reader is under 1.5 MB with gzip", (context) => {
  const files = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const [site = 0, reader] = [false, true].map((isReader) =>
    files
      .filter(({ name }) => name.startsWith("reader") === isReader)
      .reduce((sum, file) => sum + gzipSync(readFileSync(join(file.parentPath, file.name))).length, 0),
  );
  context.diagnostic(`${site} bytes, and ${reader} for the reader`);
  assert(site < 1_500_000, `${site} bytes; the limit is for a build without --quick`);
});
