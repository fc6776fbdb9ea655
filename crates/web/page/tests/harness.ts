// Serves dist/ on localhost, and gives each test a reader with a browser profile of their own.
//
// Every test also fails on an uncaught error, on a breach of the Content-Security-Policy, and on any request
// that is not for one of the site's own files. With BROWSER=firefox, the main scenarios alone run, in Firefox.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, extname, join, resolve } from "node:path";
import { after, test } from "node:test";
import { type BrowserContextOptions, chromium, firefox } from "playwright-core";
import { Reader } from "./reader";

export const ROOT = resolve("../../..");
export const SITE = join(ROOT, "dist");

/** Not a measure of anything: only the point at which a test that has gone wrong gives up. */
const PATIENCE = Number(process.env.PATIENCE ?? 90_000);
/** The site is served from a subfolder, as on many hosts. */
const FOLDER = "/some/folder/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** The files that were asked for in this test, whether the host can be reached, and a file that never comes. */
export const host: { requests: string[]; isDown: boolean; stalls?: string } = { requests: [], isDown: false };

const server = createServer((request, response) => {
  const name = new URL(request.url ?? "", "http://localhost").pathname.slice(FOLDER.length) || "index.html";
  if (host.isDown) return void response.destroy();
  if (host.stalls && name.includes(host.stalls)) return;
  host.requests.push(name);
  response
    .setHeader("Content-Type", TYPES[extname(name)] ?? "text/plain")
    .setHeader("Cache-Control", "no-store");
  readFile(join(SITE, name)).then(
    (file) => response.end(file),
    () => response.writeHead(404).end(),
  );
});
await once(server.listen(0, "127.0.0.1"), "listening");
export const ADDRESS = `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`;

const IS_FIREFOX = process.env.BROWSER === "firefox";
const browser = await (IS_FIREFOX
  ? firefox.launch({
      // The ordinary Firefox, driven through WebDriver BiDi.
      channel: "moz-firefox",
      executablePath: find("FIREFOX", "firefox", "firefox-esr"),
      firefoxUserPrefs: { "dom.events.testing.asyncClipboard": true },
    })
  : chromium.launch({
      executablePath: find("CHROMIUM", "chromium", "chromium-browser", "google-chrome"),
      args: ["--disable-gpu", "--disable-quic"],
    }));

after(async () => {
  await browser.close();
  server.close().closeAllConnections();
});

export function phone(width: number, height: number): BrowserContextOptions {
  return { viewport: { width, height }, isMobile: true, hasTouch: true };
}

export const scenario: typeof mainScenario = IS_FIREFOX ? () => {} : mainScenario;

export function mainScenario(
  name: string,
  act: (reader: Reader) => Promise<void>,
  device: BrowserContextOptions = {},
): void {
  void test(name, async () => {
    Object.assign(host, { requests: [], isDown: false, stalls: undefined });
    const permissions = IS_FIREFOX ? [] : ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({
      viewport: { width: 1280, height: 800 },
      permissions,
      ...device,
    });
    context.setDefaultTimeout(PATIENCE);
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => {
      if (message.type() === "error" && message.location().url.startsWith(ADDRESS))
        faults.push(message.text());
    });
    context.on("request", (request) => {
      const isOwn =
        [ADDRESS, "blob:"].some((start) => request.url().startsWith(start)) && request.method() === "GET";
      if (!isOwn) faults.push(`a request for ${request.url()}`);
    });
    try {
      const reader = new Reader(await context.newPage(), ADDRESS);
      await reader.visit();
      await act(reader);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

function find(variable: string, ...names: string[]): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? onPath.find(existsSync);
  assert(found, `the tests need ${names[0]} on the PATH, or its path in ${variable}`);
  return found;
}
