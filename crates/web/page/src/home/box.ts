// The paste box. What is typed into it stays until it has been run, through a reload too. A paste that was refused
// is shown there, but gives way to the next.

import { byId, setText } from "../dom";
import { sentence } from "../notice";
import { ofText, PASTED, refuseAddress } from "../origins";
import { recall, remember } from "../remembered";
import type { Origin } from "../storage/works";
import { Refusal } from "../threads/thread";

/** A refused paste is shown if it has no more characters than this. A box is slow with more. */
const LONGEST_SHOWN = 100_000;
const KEY = "typein-box";

export class PasteBox {
  readonly field = byId<HTMLTextAreaElement>("paste");
  readonly machines = byId<HTMLSelectElement>("paste-machine");
  private written = recall("sessionStorage", KEY);

  constructor(private readonly open: (origin: Origin, machine: string | null) => Promise<void>) {
    const form = byId<HTMLFormElement>("paste-form");
    form.onsubmit = (event) => {
      event.preventDefault();
      void this.run(this.field.value);
    };
    this.field.value = this.written;
    this.field.onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
    };
    this.field.oninput = () => this.keep(this.field.value);
  }

  /** Whether a paste into the box would add to the user's own text. */
  get isWriting(): boolean {
    const { selectionStart, selectionEnd } = this.field;
    return this.written.trim() !== "" && selectionEnd - selectionStart < this.written.length;
  }

  /** The machine that was chosen, if any. A choice holds for one input. */
  takeMachine(): string | null {
    const machine = this.machines.value || null;
    this.machines.value = "";
    return machine;
  }

  async run(text: string): Promise<void> {
    try {
      const machine = this.takeMachine();
      refuseAddress(text);
      await this.open(ofText(text), machine);
      this.field.value = text === this.written ? "" : this.written;
      this.keep(this.field.value);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!this.written.trim()) this.field.value = text.length <= LONGEST_SHOWN ? text : "";
      setText(byId("paste-error"), sentence(error.message.replace(`${PASTED}: `, "")));
    }
  }

  private keep(written: string): void {
    this.written = written;
    remember("sessionStorage", KEY, written);
    setText(byId("paste-error"), "");
  }
}
