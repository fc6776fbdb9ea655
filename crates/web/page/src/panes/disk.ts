// The files on the machine's disk, to open, download, delete or add to, and the snapshots of it that were set aside.

import { button, byId, count, element, fill, icon, moment, setText } from "../dom";
import type { NamedFile } from "../engine/types";
import { readFiles } from "../origins";
import { pickFiles } from "../receiving";
import { save } from "../sharing";
import {
  changeDisk,
  type DiskName,
  discard,
  diskFiles,
  restore,
  type Snapshot,
  snapshots,
  USER,
} from "../storage/disks";

interface Actions {
  open(file: NamedFile): Promise<void>;
  /** Stops the machine, makes a change, and runs the program again. */
  whileStopped(change: () => Promise<void>): Promise<void>;
}

export class DiskPane {
  private disk: DiskName | undefined;
  private shown = "";

  constructor(private readonly actions: Actions) {
    pickFiles("disk-add", (files) => this.add(files));
  }

  show(disk: DiskName): void {
    this.disk = disk;
    const about =
      disk[0] === USER
        ? "What programs save on this kind of machine is kept here, in this browser."
        : "This program has a disk of its own, and cannot touch yours.";
    setText(byId("disk-about"), about);
    void this.refresh();
  }

  async refresh(): Promise<void> {
    const disk = this.disk;
    if (!disk) return;
    const files = await diskFiles(disk);
    const kept = await snapshots(disk);
    const sizes = files.map(({ name, bytes }) => [name, bytes.length]);
    const state = JSON.stringify([disk, sizes, kept.map(({ id, taken }) => [id, taken])]);
    if (disk !== this.disk || state === this.shown) return;
    this.shown = state;
    fill(
      byId("disk-files"),
      ...kept.map((it) => this.snapshotRow(disk, it)),
      ...files.map((it) => this.row(disk, it)),
    );
    setText(byId("disk-count"), files.length > 0 ? String(files.length) : "");
  }

  private row(disk: DiskName, { name, bytes }: NamedFile): HTMLElement {
    const action = (verb: string, picture: string, act: (file: NamedFile) => unknown): HTMLElement => {
      const actOnLatest = async (): Promise<void> => {
        const file = (await diskFiles(disk)).find((file) => file.name === name);
        if (file) await act(file);
      };
      return Object.assign(button("icon", actOnLatest, icon(picture)), {
        ariaLabel: `${verb} ${name}`,
        title: verb,
      });
    };
    const remove = (): unknown =>
      confirm(`Delete ${name} from the disk?`) &&
      this.change(() => changeDisk(disk, [{ name, bytes: undefined }]));
    return element(
      "li",
      {},
      element("code", {}, name),
      element("span", {}, count(bytes.length, "byte")),
      action("Run", "play", this.actions.open),
      action("Download", "download", (file) => save(name, file.bytes)),
      action("Delete", "close", remove),
    );
  }

  private snapshotRow(disk: DiskName, snapshot: Snapshot): HTMLElement {
    const name = `The disk as it was on ${moment(snapshot.taken)}`;
    const remove = async (): Promise<void> => {
      if (confirm("Delete this earlier state of the disk?")) await discard(disk, snapshot);
      await this.refresh();
    };
    return element(
      "li",
      { className: "snapshot" },
      element("span", {}, name),
      button("", () => this.change(() => restore(disk, snapshot)), "Restore"),
      Object.assign(button("icon", remove, icon("close")), { ariaLabel: `Delete: ${name}`, title: "Delete" }),
    );
  }

  private async add(chosen: File[]): Promise<void> {
    const disk = this.disk;
    if (!disk) return;
    const [files, there] = await Promise.all([readFiles(chosen, "disk"), diskFiles(disk)]);
    const mayWrite = ({ name }: NamedFile): boolean =>
      there.every((file) => file.name !== name) || confirm(`Replace ${name} on the disk?`);
    const written = files.filter(mayWrite);
    await this.change(() => changeDisk(disk, written));
  }

  private async change(change: () => Promise<void>): Promise<void> {
    await this.actions.whileStopped(change);
    await this.refresh();
  }
}
