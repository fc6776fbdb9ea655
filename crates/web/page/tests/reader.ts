// A person at the page. Each step waits for what they would wait to see.

import { readFile } from "node:fs/promises";
import type { Locator, Page } from "playwright-core";

export class Reader {
  constructor(
    readonly page: Page,
    private readonly address: string,
  ) {}

  /** Loads the page anew, with a query or a fragment. */
  async visit(suffix = ""): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(this.address + suffix);
    await this.page.locator("body[data-screen]").waitFor();
  }

  /** The same person at a second tab. */
  async openTab(): Promise<Reader> {
    const other = new Reader(await this.page.context().newPage(), this.address);
    await other.visit();
    return other;
  }

  /** Comes back to this tab from another. */
  async returns(): Promise<this> {
    await this.page.bringToFront();
    return this;
  }

  /** Presses keys on the machine's screen, each when it shows the text that goes before it. */
  async answers(...exchanges: [sees: string | RegExp, key: string][]): Promise<void> {
    for (const [text, key] of exchanges) {
      await this.sees(text);
      await this.page.keyboard.press(key);
    }
  }

  async paste(text: string): Promise<void> {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("ControlOrMeta+V");
  }

  /** Pastes a listing on the first screen, for one machine. */
  async run(machine: string, ...lines: string[]): Promise<void> {
    if (!(await this.page.locator("#home").isVisible())) await this.goHome();
    await this.page.locator("#paste-machine").selectOption(machine);
    await this.page.locator("#paste").focus();
    await this.paste(lines.join("\n"));
    await this.page.locator("#bench").waitFor();
  }

  async drop(name: string, bytes: Uint8Array): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      ({ name, base64 }) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
        return transfer;
      },
      { name, base64: Buffer.from(bytes).toString("base64") },
    );
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
  }

  async goHome(): Promise<void> {
    await this.page.locator("#brand").click();
    await this.page.locator("#home").waitFor();
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  press(name: string | RegExp): Promise<void> {
    return this.button(name).click();
  }

  tab(name: string): Promise<void> {
    return this.page.getByRole("tab", { name }).click();
  }

  /** Waits for an element to have some text, whether or not it is drawn. */
  async finds(selector: string, text: string | RegExp): Promise<void> {
    try {
      await this.page.locator(selector, { hasText: text }).first().waitFor({ state: "attached" });
    } catch {
      const there = await this.page.locator(`${selector}, #notice-text, #status`).allTextContents();
      throw new Error(`${selector} never had ${text}, but ${JSON.stringify(there)}`);
    }
  }

  /** Waits for text on the machine's screen, as a screen reader has it. */
  sees(text: string | RegExp): Promise<void> {
    return this.finds("#screen-text", text);
  }

  async waitsUntil(state: "running" | "paused" | "ended" | "failed"): Promise<void> {
    await this.page.locator(`#console[data-state=${state}]`).waitFor();
  }

  /** The row of the editor that has some text. */
  row(text: string | RegExp): Locator {
    return this.page.locator(".cm-line", { hasText: text });
  }

  /** Types at the end of a row of the editor. */
  async append(row: string | RegExp, text: string): Promise<void> {
    await this.row(row).click();
    await this.page.keyboard.press("End");
    await this.page.keyboard.type(text);
  }

  async download(what: RegExp): Promise<{ name: string; bytes: Buffer }> {
    await this.press("Download");
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(what)]);
    return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
  }

  async listing(): Promise<string> {
    return (await this.download(/Clean listing/)).bytes.toString();
  }

  /** The fragment of the share link. */
  async share(): Promise<string> {
    await this.press("Share");
    await this.press("Copy");
    await this.finds("#share-note", "Copied");
    await this.press("Close");
    return new URL(await this.page.evaluate(() => navigator.clipboard.readText())).hash;
  }
}
