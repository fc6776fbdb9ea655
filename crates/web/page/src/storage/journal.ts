// A write-ahead log. A change is first appended. Then whichever tab comes first applies it to the records as they are
// by then. No record is ever written from a copy.

import { coalesced } from "../tasks";
import { outcome, type StoreName, type Stores, write } from "./database";
import { Stash } from "./stash";

/** Work that cannot be done inside a transaction. It gives the change to apply in place of the one that needed it. */
export type Rebase<Change> = () => Promise<Change>;

export class Journal<Change> {
  private readonly stash: Stash<Change>;

  constructor(
    private readonly name: StoreName,
    /** The stores that `apply` uses. */
    private readonly targets: StoreName[],
    private readonly apply: (change: Change, stores: Stores) => Promise<Rebase<Change> | undefined>,
  ) {
    this.stash = new Stash(name);
    for (const change of this.stash.takeOver()) void this.record(change);
  }

  async record(change: Change): Promise<void> {
    const appended = write([this.name], (stores) => stores(this.name).add(change));
    await this.stash.hold(change, appended);
    await this.applied();
  }

  /** Resolves when all that any tab has recorded is applied. */
  readonly applied = coalesced(async () => {
    for (;;) {
      const stuck = await write([this.name, ...this.targets], (stores) => this.applyInOrder(stores));
      if (!stuck) return;
      const change = await stuck.rebase();
      const isRebased = await write([this.name], async (stores) => {
        if (await outcome(stores(this.name).count(stuck.key))) stores(this.name).put(change, stuck.key);
        return true;
      });
      if (!isRebased) return;
    }
  });

  private async applyInOrder(
    stores: Stores,
  ): Promise<{ key: IDBValidKey; rebase: Rebase<Change> } | undefined> {
    const log = stores(this.name);
    for (const key of await outcome(log.getAllKeys())) {
      const rebase = await this.apply(await outcome<Change>(log.get(key)), stores);
      if (rebase) return { key, rebase };
      log.delete(key);
    }
    return undefined;
  }
}
