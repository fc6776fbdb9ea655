// The work that is on the bench: read from its origin, and kept in step with its record, which other tabs share.

import { call } from "./engine/client";
import type { Description, Machine } from "./engine/types";
import { inputOf, ofText } from "./origins";
import { keepScans, type Scans, scansOf } from "./pictures/reading";
import type { DiskName } from "./storage/disks";
import { edit, findWork, type Origin, visit, type Work, withText } from "./storage/works";
import { Refusal } from "./threads/thread";

/** The most characters of the line that a work is known by. */
const LONGEST_SAMPLE = 80;

export class Opened {
  readonly disk: DiskName;
  /** Whether another tab has removed the record. The next edit brings it back. */
  private isRemoved = false;

  private constructor(
    public work: Work,
    readonly origin: Origin | undefined,
    readonly program: Description,
    readonly machine: Machine,
    readonly scans: Scans,
  ) {
    this.disk = [work.owner, machine.family];
  }

  /** Has the engine read a work, with the edits that are stored by now. */
  static async read(
    asked: Work,
    origin: Origin | undefined,
    machines: Machine[],
    signal: AbortSignal,
  ): Promise<Opened> {
    const scans = origin && "files" in origin ? await scansOf(asked.id, origin.files, signal) : [];
    const work = { ...asked, edits: ((await findWork(asked.id)) ?? asked).edits };
    signal.throwIfAborted();
    const program = await read(work, origin, scans);
    const machine = machines.find(({ id }) => id === program.machine);
    if (!machine) throw new Error(`there is no machine ${program.machine}`);
    const { title, number, parts } = program;
    const rows = parts[0]?.text.split("\n", 5) ?? [];
    const sample = (rows.find((row) => !/^\d*\s*REM/i.test(row)) ?? rows[0])?.slice(0, LONGEST_SAMPLE);
    const kept = { ...work, title, machine: machine.id, program: number, opened: Date.now(), sample };
    return new Opened(kept, origin, program, machine, scans);
  }

  /** Stores the work with all that it takes to open it again. */
  async keep(): Promise<void> {
    this.isRemoved = false;
    await Promise.all([visit(this.work, this.origin), keepScans(this.work.id, this.scans)]);
  }

  /** The editor's text for each part that was changed. */
  get edits(): Record<number, string> {
    return this.work.edits[this.program.number] ?? {};
  }

  async edit(part: number, edited: string, row: string): Promise<void> {
    const [program, base] = [this.program.number, this.edits[part]];
    const text = edited === this.program.parts[part]?.text ? undefined : edited;
    const sample = row.trim().slice(0, LONGEST_SAMPLE) || this.work.sample;
    this.work = { ...withText(this.work, program, part, text), sample };
    await Promise.all([edit({ work: this.work, program, part, base, text }), this.isRemoved && this.keep()]);
  }

  /** Takes in what other tabs have changed, and gives each part whose text that changes. */
  async catchUp(): Promise<[part: number, text: string][]> {
    const [work, before] = [this.work, this.edits];
    const stored = await findWork(work.id);
    // What was typed here meanwhile is later than what was read.
    if (work !== this.work) return this.catchUp();
    this.isRemoved = !stored;
    this.work = { ...work, edits: (stored ?? work).edits };
    return this.program.parts.flatMap(({ text }, part): [number, string][] =>
      this.edits[part] === before[part] ? [] : [[part, this.edits[part] ?? text]],
    );
  }
}

/** Edited text outlives its origin: if that no longer holds the program, the text is read in its place. */
async function read(work: Work, origin: Origin | undefined, scans: Scans): Promise<Description> {
  try {
    if (!origin) throw new Refusal("that listing has been removed");
    return await call("open", await inputOf(origin, scans), work.machine, work.program);
  } catch (error) {
    const edited = [work.program ?? 0, ...Object.keys(work.edits).map(Number)];
    const number = edited.find((number) => work.edits[number]?.[0]) ?? 0;
    const text = work.edits[number]?.[0];
    if (!(error instanceof Refusal) || !text) throw error;
    const program = await call("open", await inputOf(ofText(text)), work.machine, null);
    // No text is as it was read any more, so the edit can never be dropped as one that changes nothing.
    const parts = program.parts.map((part, index) => (index === 0 ? { ...part, text: "" } : part));
    return { ...program, title: work.title, number, entries: [], parts, rescue: undefined };
  }
}
