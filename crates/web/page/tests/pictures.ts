// From a photo or a PDF to a game.

import assert from "node:assert/strict";
import { host, mainScenario, scenario } from "./harness";
import { LISTING, photograph, print } from "./paper";

const readerFiles = (): string[] => host.requests.filter((file) => file.includes("/reader"));

mainScenario("a photo runs beside its marked page, and opens again with no reader", async (reader) => {
  const photo = await photograph(reader, LISTING);
  assert.deepEqual(readerFiles(), []);
  await reader.drop("photo.jpg", photo);
  await reader.sees("NUMBERS 120");
  await reader.page
    .locator("#pages .fixed")
    .nth(LISTING.length - 1)
    .waitFor();

  host.requests.length = 0;
  await reader.page.reload();
  await reader.sees("NUMBERS 120");
  await reader.page.locator("#pages img").waitFor();
  assert.deepEqual(readerFiles(), []);
});

scenario("a doubt stands beside its strip, and one tap settles it", async (reader) => {
  const listing = LISTING.with(8, '180 PRINT "TOTAL";4S');
  await reader.drop("photo.jpg", await photograph(reader, listing));
  await reader.finds("#advice", "to check against the page");
  const doubt = reader.page.locator("#doubts li", { hasText: "180 PRINT" });
  await doubt.locator(".print .suspect").waitFor();
  const other = doubt.locator(".other", { hasText: /^\d+$/ }).first();
  const reading = await other.textContent();
  await other.click();
  await reader.sees(new RegExp(`TOTAL 4?${reading}\\b`));
  await doubt.waitFor({ state: "detached" });
});

scenario("a page can be added to the one before it", async (reader) => {
  await reader.drop("first.jpg", await photograph(reader, LISTING.slice(0, 15)));
  await reader.waitsUntil("failed");
  const buffer = await photograph(reader, LISTING.slice(15));
  const [chooser] = await Promise.all([reader.page.waitForEvent("filechooser"), reader.press("Add a page")]);
  await chooser.setFiles({ name: "second.jpg", mimeType: "image/jpeg", buffer });
  await reader.sees("NUMBERS 120");
  assert.equal(await reader.page.locator("#pages img").count(), 2);
});

scenario("fetching the reader can be cancelled, and then a PDF's pages are one program", async (reader) => {
  const pdf = await print(reader, [LISTING.slice(0, 15), LISTING.slice(15)]);
  host.stalls = "reader.wasm";
  await reader.drop("pages.pdf", pdf);
  await reader.press("Cancel");
  await reader.page.locator("#busy").waitFor({ state: "hidden" });
  host.stalls = undefined;
  await reader.drop("pages.pdf", pdf);
  await reader.sees("NUMBERS 120");
});

scenario("a picture with no listing is refused by its name", async (reader) => {
  await reader.drop("wall.jpg", await photograph(reader, []));
  await reader.finds("#notice", "wall.jpg: no print was found");
});
