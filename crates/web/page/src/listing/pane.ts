// The listing's side of the bench: an editor for each part of the program, checked as it is typed, above the
// list of that part's findings.

import { isolateHistory, redo, undo, undoDepth } from "@codemirror/commands";
import {
  type Annotation,
  type ChangeSpec,
  type EditorState,
  type Text,
  Transaction,
} from "@codemirror/state";
import type { EditorView, ViewUpdate } from "@codemirror/view";
import { byId, fill, setText } from "../dom";
import { call } from "../engine/client";
import type { Choice, Mark, Part, Review, Status } from "../engine/types";
import { type Advice, advise } from "../machine/advice";
import { coalesced } from "../tasks";
import { Refusal } from "../threads/thread";
import { createState, createView, reveal } from "./editor";
import { card, showFindings } from "./findings";
import { breakpointRows, setCurrentRow, togglesBreakpoint } from "./gutter";
import { setMarks } from "./marks";
import { difference, offsets } from "./offsets";

/** The milliseconds after a keystroke at which the text is checked. */
const SETTLING = 150;

interface Listeners {
  /** `row` is the one that changed. */
  edited(part: number, text: string, row: string): void;
  /** The engine has a new text. */
  reviewed(): Promise<void>;
  run(): Promise<void>;
  /** Gives the keyboard to the machine. */
  leave(): void;
  /** Opens a text as a program of its own. */
  openText(text: string): Promise<void>;
}

/** Where an edit comes from that was not typed: a reading was chosen, or another tab made it. */
type Cause = "reading" | "remote";

interface Sheet {
  part: Part;
  state: EditorState;
  /** The text that the engine has, and what it found there. */
  checked?: { text: Text; review: Review };
  /** The steps of the editor's history that took a reading, by their depth in it. */
  readings: Set<number>;
}

export class ListingPane {
  /** Which part is shown. */
  private part = 0;
  private readonly view: EditorView = createView(byId("editor"));
  private readonly picker = byId<HTMLSelectElement>("part");
  private sheets: Sheet[] = [];
  private timer: number | undefined;
  private followed = "";

  constructor(private readonly listeners: Listeners) {
    this.picker.onchange = () => this.turnTo(Number(this.picker.value));
  }

  show(parts: Part[], edits: Record<number, string>): void {
    clearTimeout(this.timer);
    this.sheets = parts.map((part, index) => {
      const text = edits[index] ?? part.text;
      const first = (index in edits ? undefined : part.printed) ?? text;
      const state = createState(first, {
        part: index,
        isNumbered: part.isNumbered,
        card: (mark) => card(mark, this.actions),
        changed: (update) => this.changed(index, update),
        replaced: (text) => this.replace(text),
      });
      if (first === text) return { part, state, readings: new Set() };
      // The suggestions that a program starts with are a reading like any other, which Ctrl+Z takes back.
      const suggested = state.update({ changes: difference(first, text), annotations: causedBy("reading") });
      return { part, state: suggested.state, readings: new Set([1]) };
    });
    const options = parts.flatMap(({ name, isData }, index) =>
      isData ? [] : new Option(name, String(index)),
    );
    fill(this.picker, ...options).hidden = options.length < 2;
    this.turnTo(0);
  }

  focus(): void {
    this.view.focus();
  }

  /** Undoes or redoes in the part that is shown, and says whether there was anything to. */
  step(way: "undo" | "redo"): boolean {
    return { undo, redo }[way](this.view);
  }

  /** Takes the text that another tab has given a part. */
  adopt(index: number, text: string): void {
    this.change(index, (old) => difference(old.toString(), text), "remote");
  }

  /** Gives the parts these texts as a reading, and runs them if that changes any. */
  async rewrite(texts: string[]): Promise<void> {
    const changed = [...texts.entries()].filter(
      ([index, text]) => text !== this.sheets[index]?.state.doc.toString(),
    );
    for (const [index, text] of changed)
      this.change(index, (old) => difference(old.toString(), text), "reading");
    this.listeners.leave();
    if (changed.length > 0) await this.listeners.run();
  }

  /** Puts the cursor at the end of a row. */
  goTo(index: number, row: number): void {
    this.turnTo(index);
    const { doc } = this.view.state;
    this.view.dispatch({
      selection: { anchor: doc.line(Math.min(row + 1, doc.lines)).to },
      scrollIntoView: true,
    });
    this.view.focus();
  }

  /** Resolves when the engine has the text of every part, and their findings are shown. */
  readonly checked = coalesced(async () => {
    const sheets = this.sheets;
    let isNew = false;
    for (const [index, sheet] of sheets.entries()) {
      const text = sheet.state.doc;
      if (sheet.checked?.text === text || sheets !== this.sheets) continue;
      sheet.checked = { text, review: await call("check", index, text.toString()) };
      if (sheet === this.sheets[this.part]) this.showReview();
      isNew = true;
    }
    if (isNew) await this.listeners.reviewed();
  });

  sendBreakpoints(): void {
    for (const [index, { state }] of this.sheets.entries()) {
      void call("setBreakpoints", index, breakpointRows(state));
    }
  }

  /** Points at the current line while the program stands still. */
  follow({ state, place }: Status): void {
    const shown = state === "paused" || state === "failed" ? place : undefined;
    const key = JSON.stringify([state, shown]);
    if (key === this.followed) return;
    if (shown && shown.part !== this.part) this.turnTo(shown.part);
    this.followed = key;
    const row = shown?.row ?? null;
    const isThere = row !== null && row < this.view.state.doc.lines;
    this.view.dispatch({
      effects: setCurrentRow.of(isThere ? { row, hasFailed: state === "failed" } : null),
    });
    if (isThere && !this.view.hasFocus) reveal(this.view, this.view.state.doc.line(row + 1).from);
  }

  private readonly actions = {
    choose: async (mark: Mark, { range, text }: Choice): Promise<void> => {
      if (!this.isCurrent(mark)) return;
      const changes = { ...offsets(this.view.state.doc, range), insert: text };
      this.change(this.part, () => changes, "reading");
      reveal(this.view, changes.from);
      this.listeners.leave();
      await this.listeners.run();
    },
    visit: (mark: Mark): void => {
      if (!mark.site || !this.isCurrent(mark)) return;
      const { from, to } = offsets(this.view.state.doc, mark.site);
      this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
      this.view.focus();
    },
  };

  /** Edits a part, shown or not, as one step of its history. */
  private change(index: number, changes: (text: Text) => ChangeSpec, cause: Cause): void {
    const sheet = this.sheets[index];
    if (!sheet) return;
    const transaction = sheet.state.update({
      changes: changes(sheet.state.doc),
      annotations: causedBy(cause),
    });
    if (index === this.part) this.view.dispatch(transaction);
    else this.applied(index, sheet, transaction);
  }

  /** Whether a mark's positions are those of the text as it stands. */
  private isCurrent(mark: Mark): boolean {
    const checked = this.sheets[this.part]?.checked;
    return checked?.text === this.view.state.doc && checked.review.marks.includes(mark);
  }

  private turnTo(index: number): void {
    const sheet = this.sheets[index];
    if (!sheet) return;
    [this.part, this.picker.value, this.followed] = [index, String(index), ""];
    this.view.setState(sheet.state);
    this.view.dispatch({ effects: setCurrentRow.of(null) });
    reveal(this.view, sheet.state.selection.main.head);
    setText(byId("language"), sheet.part.language);
    this.showReview();
  }

  private showReview(): void {
    const checked = this.sheets[this.part]?.checked;
    if (checked && checked.text !== this.view.state.doc) return;
    this.view.dispatch({ effects: setMarks.of(checked?.review.marks ?? []) });
    showFindings(checked?.review, this.actions);
    this.pointAtMend(checked?.review.marks ?? []);
  }

  private pointAtMend(marks: Mark[]): void {
    const waiting = marks.flatMap((mark) =>
      mark.choices
        .filter(({ purpose }) => purpose === "apply" && !mark.isApplied)
        .map((choice) => ({ mark, choice })),
    );
    const [advice] = waiting.map(
      ({ mark, choice }): Advice => ({
        text: mark.line === undefined ? mark.why : `line ${mark.line}: ${mark.why}`,
        action: ["Mend it", () => this.actions.choose(mark, choice)],
      }),
    );
    advise("mend", advice);
  }

  private changed(index: number, update: ViewUpdate): void {
    const sheet = this.sheets[index];
    if (!sheet) return;
    for (const transaction of update.transactions) this.applied(index, sheet, transaction);
    if (togglesBreakpoint(update)) void this.checked().then(() => this.sendBreakpoints());
  }

  private applied(index: number, sheet: Sheet, transaction: Transaction): void {
    const { startState, state } = transaction;
    sheet.state = state;
    if (!transaction.docChanged) return;
    if (!transaction.isUserEvent("remote")) {
      let end = 0;
      transaction.changes.iterChangedRanges((_from, _to, _newFrom, newTo) => {
        end = newTo;
      });
      this.listeners.edited(index, state.doc.toString(), state.doc.lineAt(end).text);
    }
    clearTimeout(this.timer);
    this.timer = window.setTimeout(this.checked, SETTLING);

    const depth = Math.max(undoDepth(state), transaction.isUserEvent("undo") ? undoDepth(startState) : 0);
    if (transaction.isUserEvent("undo") || transaction.isUserEvent("redo")) {
      if (sheet.readings.has(depth)) void this.listeners.run();
    } else {
      sheet.readings[transaction.isUserEvent("reading") ? "add" : "delete"](depth);
    }
  }

  /** Text pasted over the whole listing is a new program, to be found and repaired. Failing that, it is an edit. */
  private async replace(text: string): Promise<void> {
    try {
      await this.listeners.openText(text);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.view.dispatch(this.view.state.replaceSelection(text));
    }
  }
}

/** Makes an edit one step of the editor's history. */
function causedBy(cause: Cause): Annotation<string>[] {
  return [Transaction.userEvent.of(cause), isolateHistory.of("full")];
}
