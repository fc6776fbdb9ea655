// The bench's title, and its pickers for the program and the machine.

import { byId, fill, setText } from "./dom";
import type { Description, Machine } from "./engine/types";
import type { Work } from "./storage/works";

export type Version = Pick<Work, "machine" | "program">;

export class Header {
  private readonly machines = byId<HTMLSelectElement>("machine");
  private readonly programs = byId<HTMLSelectElement>("program");
  private program: Description | undefined;

  constructor(private readonly reopen: (pick: Version) => Promise<void>) {
    this.machines.onchange = () => this.pickMachine(this.machines.value);
    this.programs.onchange = () => this.pick({ machine: null, program: Number(this.programs.value) });
  }

  show(program: Description, machines: Machine[]): void {
    this.program = program;
    document.title = `${program.title} · typein`;
    setText(byId("title"), program.title);
    fill(
      this.machines,
      ...machines.map(({ id, title }) => new Option(title, id, false, id === program.machine)),
    );
    const isMixed = new Set(program.entries.map((entry) => entry.target)).size > 1;
    const options = program.entries.map(({ number, title, target, opening }) => {
      const label = `${number}. ${title}${isMixed ? ` (${target})` : ""}${opening ? ` · ${opening}` : ""}`;
      return new Option(label, String(number), false, number === program.number);
    });
    fill(this.programs, ...options).hidden = options.length < 2;
    byId("title").classList.toggle("unseen", !this.programs.hidden);
  }

  /** Goes to the article's version for a machine if it has one, and otherwise keeps this program. */
  private pickMachine(machine: string): Promise<void> {
    const { entries = [], number = null } = this.program ?? {};
    const versions = entries.filter((entry) => entry.machine === machine);
    const stays = versions.length === 0 || versions.some((entry) => entry.number === number);
    return this.pick({ machine, program: stays ? number : null });
  }

  private async pick(pick: Version): Promise<void> {
    try {
      await this.reopen(pick);
    } catch (error) {
      [this.machines.value, this.programs.value] = [
        this.program?.machine ?? "",
        String(this.program?.number),
      ];
      throw error;
    }
  }
}
