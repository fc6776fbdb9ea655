// What earlier releases gave out or stored must open in every later one. Add to this file; change nothing in it.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { SITE, scenario } from "./harness";

const LINK_1 =
  "#v1=eJwdjsFugzAQRH_F2uaQSlYUUFQhcorSPaCktgU0F8zBoU5iidgt-Ib49y457jzNzpvgabqH8xZy6D52wCG62C-Xct7bHwp-zRBHyJsJvHm-SCEEfhLpgo_WR8gnuJrRdcSSLZMKBUt4xlOuQcgaecVLDXkh1Hf9lvDDKj-eZYUs0T7dMlUWomYapuO5nC9YVoUUTAqkaH9Y7RXiaZ2l2bv2MM8t6QxhXCwqWmZ98Hdm7mFDNjfX28WzeY1uRvtHYYWXrxozAS1Vr_YWBuo2oOQJGX3luxTa-R_QE0r_";

scenario("a link of version 1 opens", async (reader) => {
  await reader.visit(LINK_1);
  await reader.sees("VERSION ONE HELLO 42");
  await reader.finds("#title", "Pinned");
  await reader.finds("#pane-article", "Sent long ago.");
});

scenario("stored state of version 1 opens", async (reader) => {
  const assets = readdirSync(SITE).find((name) => name.startsWith("assets"));
  await reader.page.goto(new URL(`${assets}/licences.txt`, reader.page.url()).href);
  await reader.page.evaluate(storeVersion1, LINK_1);

  await reader.visit();
  await reader.press(/^Pasted /);
  await reader.sees("EDITED KEPT");
  await reader.goHome();
  await reader.press(/^Linked /);
  await reader.sees("VERSION ONE OWN 42");
  await reader.goHome();
  await reader.press(/^Withdrawn /);
  await reader.sees("ONLY THE EDIT IS LEFT");
  assert.equal(await reader.page.locator("#machine").inputValue(), "atari");
});

scenario("a row that version 1 left without its origin opens, and keeps its edit", async (reader) => {
  const assets = readdirSync(SITE).find((name) => name.startsWith("assets"));
  await reader.page.goto(new URL(`${assets}/licences.txt`, reader.page.url()).href);
  await reader.page.evaluate(storeVersion1, LINK_1);
  await reader.page.evaluate(async () => {
    const request = indexedDB.open("typein");
    await new Promise((resolve) => request.addEventListener("success", resolve));
    const transaction = request.result.transaction("origins", "readwrite");
    transaction.objectStore("origins").delete("Pasted");
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
  });

  await reader.visit();
  await reader.press(/^Pasted /);
  await reader.sees("EDITED KEPT");
  await reader.append(/^20 /, "!");
  await reader.page.keyboard.press("Backspace");
  await reader.page.reload();
  await reader.sees("EDITED KEPT");
});

/** Runs in the browser: makes the database as version 1 left it. */
async function storeVersion1(link: string): Promise<void> {
  const bytes = (text: string): Uint8Array => new TextEncoder().encode(text);
  const work = (id: string, machine: string, owner: string, edits: object): object => {
    return { id, title: id, fingerprint: id, machine, program: 1, edits, owner, opened: 1_700_000_000_000 };
  };
  const edited = '10 OPEN 1,8,2,"NOTE,S,R":INPUT#1,A$\n20 PRINT "EDITED ";A$';

  indexedDB.deleteDatabase("typein");
  const request = indexedDB.open("typein", 1);
  request.onupgradeneeded = () => {
    const works = request.result.createObjectStore("works", { keyPath: "id" });
    works.put(work("Pasted", "c64", "reader", { 1: { 0: edited } }));
    works.put(work("Linked", "c64", "Linked", {}));
    works.put(work("Withdrawn", "atari", "reader", { 1: { 0: '10 PRINT "ONLY THE EDIT IS LEFT"\n20 END' } }));

    const origins = request.result.createObjectStore("origins");
    origins.put({ files: [{ name: "Listing", bytes: bytes('10 PRINT "PASTED"\n20 END') }] }, "Pasted");
    origins.put({ link }, "Linked");
    origins.put({ game: "a game that typein no longer has" }, "Withdrawn");

    const files = request.result.createObjectStore("files");
    files.put({ name: "NOTE.seq", bytes: bytes("KEPT\r") }, ["reader", "commodore", "NOTE.seq"]);
    files.put({ name: "NOTE.seq", bytes: bytes("OWN\r") }, ["Linked", "commodore", "NOTE.seq"]);
  };
  await new Promise((resolve) => request.addEventListener("success", resolve));
  request.result.close();
}
