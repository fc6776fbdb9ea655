// One run's way to its disk. A calculator's variables change with every frame, so writes are gathered for a moment,
// and go at once when the page is left.

import type { Bytes, DiskChange, NamedFile } from "../engine/types";
import { newId } from "../storage/database";
import { type DiskName, type FileWrite, storeWrites } from "../storage/disks";

/** The least time between two writes, in milliseconds. */
const INTERVAL = 250;

export class Drive {
  /** Whether anyone has pressed a key in this run. */
  isPlayed = false;
  private readonly run = newId();
  /** The files as the run has them. */
  private readonly known = new Map<string, Bytes | undefined>();
  private readonly pending = new Map<string, FileWrite>();
  private storing: Promise<void> | undefined;
  private timer: number | undefined;

  constructor(
    readonly disk: DiskName,
    private readonly machine: string,
    private readonly stored: () => void,
  ) {}

  insert(files: NamedFile[]): void {
    for (const { name, bytes } of files) this.known.set(name, bytes);
  }

  take(changes: DiskChange[]): void {
    for (const { name, bytes } of changes) {
      const { base } = this.pending.get(name) ?? { base: this.known.get(name) };
      this.pending.set(name, { name, base, bytes });
      this.known.set(name, bytes);
    }
    if (this.timer === undefined) this.flushInTurn();
  }

  /** Resolves when all that was taken is stored. */
  async flush(): Promise<void> {
    const { disk, machine, run, isPlayed } = this;
    const files = [...this.pending.values()];
    this.pending.clear();
    if (files.length > 0)
      this.storing = storeWrites({ disk, machine, run, isPlayed, files }).then(this.stored);
    await this.storing;
  }

  private flushInTurn(): void {
    this.timer = this.pending.size > 0 ? window.setTimeout(() => this.flushInTurn(), INTERVAL) : undefined;
    void this.flush();
  }
}
