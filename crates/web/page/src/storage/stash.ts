// Changes that the database has not confirmed. A browser drops the transactions of a page that closes, so they then
// go to local storage, which is written at once, and the next page to open takes them over.

import { keysStartingWith, recall, remember } from "../remembered";
import { newId } from "./database";

export class Stash<Change> {
  private readonly changes = new Set<Change>();
  private readonly prefix: string;
  private readonly key: string;
  private isLeaving = false;

  constructor(name: string) {
    this.prefix = `typein-${name}-`;
    this.key = this.prefix + newId();
    for (const type of ["pagehide", "pageshow"]) {
      addEventListener(type, () => {
        this.isLeaving = type === "pagehide";
        this.store();
      });
    }
  }

  /** What pages that have closed left behind. */
  takeOver(): Change[] {
    return keysStartingWith("localStorage", this.prefix).flatMap((key) => {
      const json = recall("localStorage", key);
      remember("localStorage", key, "");
      return JSON.parse(json || "[]", (_, value) => (value?.octets ? Uint8Array.from(value.octets) : value));
    });
  }

  async hold(change: Change, until: Promise<unknown>): Promise<void> {
    this.changes.add(change);
    if (this.isLeaving) this.store();
    await until;
    this.changes.delete(change);
    if (this.isLeaving) this.store();
  }

  private store(): void {
    const plain = (_: string, value: unknown): unknown =>
      value instanceof Uint8Array ? { octets: [...value] } : value;
    const isDue = this.isLeaving && this.changes.size > 0;
    remember("localStorage", this.key, isDue ? JSON.stringify([...this.changes], plain) : "");
  }
}
