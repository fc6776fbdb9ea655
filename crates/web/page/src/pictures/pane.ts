// Proofreading: the pages with the listing's rows marked on them, and each doubt beside its strip of the picture.

import { button, byId, count, element, fill, setText } from "../dom";
import { call } from "../engine/client";
import type { Area, Doubt, Print, Proof } from "../engine/types";
import { advise } from "../machine/advice";
import { sentence } from "../notice";
import { pickFiles } from "../receiving";
import { clipping, type Scan, stripAround } from "./clipping";
import type { Scans } from "./reading";

/** The most doubts that are shown at once. */
const MOST_SHOWN = 20;

interface Actions {
  /** Resolves when the engine has the editor's text, and this pane has been refreshed for it. */
  checked(): Promise<void>;
  /** Gives each part its text, as one reading. */
  rewrite(texts: string[]): Promise<void>;
  edit(part: number, row: number): void;
  addPages(files: File[]): Promise<void>;
}

export class ProofPane {
  private readonly toggle = byId("show-page");
  /** By the position of the file, and the number of the page. */
  private readonly scans = new Map<string, Scan>();
  private doubts: Doubt[] = [];

  constructor(private readonly actions: Actions) {
    this.toggle.onclick = () => this.turn(byId("proof").hidden !== false);
    pickFiles("add-page", actions.addPages, "pictures");
  }

  show(scans: Scans): void {
    for (const { address } of this.scans.values()) URL.revokeObjectURL(address);
    this.scans.clear();
    for (const [input, pages = []] of scans.entries()) {
      for (const { number, picture } of pages) {
        if (!picture) continue;
        const address = URL.createObjectURL(new Blob([picture.jpeg], { type: "image/jpeg" }));
        this.scans.set(keyOf({ input, page: number }), {
          address,
          width: picture.width,
          height: picture.height,
        });
      }
    }
    this.draw({ rows: [], doubts: [] });
    this.toggle.hidden = this.scans.size === 0;
    this.turn(this.scans.size > 0);
  }

  async refresh(): Promise<void> {
    if (this.scans.size > 0) this.draw(await call("proof"));
  }

  /** To the page, or back to the editor. */
  turn(toPage: boolean): void {
    byId("proof").hidden = !toPage;
    setText(this.toggle, toPage ? "Edit the listing" : "Show the page");
  }

  private draw({ rows, doubts }: Proof): void {
    this.doubts = doubts;
    const pages = [...this.scans].map(([key, scan]) => {
      const on = (prints: Print[], tone: string): [Area, string][] =>
        prints.filter((print) => keyOf(print) === key).map(({ area }) => [area, tone]);
      const marks = [
        ...on(rows, "fixed"),
        ...on(
          doubts.map(({ print }) => print),
          "suspect",
        ),
      ];
      const label = "The page, with the rows of the listing marked";
      return marks.length > 0 && clipping(scan, { left: 0, top: 0, ...scan }, label, marks);
    });
    fill(byId("pages"), ...pages);
    fill(byId("doubts"), ...doubts.slice(0, MOST_SHOWN).map((doubt) => this.card(doubt)));
    const left = `${count(doubts.length, "place")} to check against the page`;
    setText(byId("doubts-title"), doubts.length > 0 ? left : "Nothing left to check");
    advise("doubts", doubts.length > 0 ? { text: left, action: ["Check", () => this.reveal()] } : undefined);
  }

  private card(doubt: Doubt): HTMLElement {
    const { print, line, others, why, part, row } = doubt;
    const [scan, [before, standing, after]] = [this.scans.get(keyOf(print)), line];
    const named = (reading: string): HTMLElement | string =>
      reading.trim() ? element("code", {}, reading) : reading ? "A space" : "Nothing";
    const edit = (): void => {
      this.turn(false);
      this.actions.edit(part, row ?? 0);
    };
    return element(
      "li",
      { className: "suspect" },
      scan &&
        clipping(scan, stripAround(print.row, print.area), "As it is printed", [[print.area, "suspect"]]),
      element("code", { className: "line" }, before, standing && element("mark", {}, standing), after),
      element("span", { className: "why" }, sentence(why)),
      element(
        "div",
        { className: "answers" },
        button("keep", () => this.settle(doubt), "Right as it is"),
        ...others.map((reading) => button("other", () => this.settle(doubt, reading), named(reading))),
        row !== undefined && button("", edit, "Edit"),
      ),
    );
  }

  private async settle(doubt: Doubt, reading?: string): Promise<void> {
    await this.actions.checked();
    const index = this.doubts.indexOf(doubt);
    if (index < 0) return;
    this.doubts = [];
    try {
      await this.actions.rewrite(await call("settle", index, reading));
    } finally {
      await this.refresh();
    }
  }

  private async reveal(): Promise<void> {
    if (document.fullscreenElement) await document.exitFullscreen();
    this.turn(true);
    byId("doubts-title").scrollIntoView({ block: "start" });
  }
}

function keyOf({ input, page }: Pick<Print, "input" | "page">): string {
  return `${input} ${page}`;
}
