// The second screen: one work, with its machine on one side and its listing on the other.

import { byId } from "./dom";
import type { Catalogue, NamedFile, Status } from "./engine/types";
import { Header, type Version } from "./header";
import { ListingPane } from "./listing/pane";
import { advise, clearAdvice } from "./machine/advice";
import { ANY_CONTROLS, showPad } from "./machine/pad";
import { Player } from "./machine/player";
import { Opened } from "./opened";
import { ofText } from "./origins";
import { showArticle } from "./panes/article";
import { DiskPane } from "./panes/disk";
import { Tabs } from "./panes/tabs";
import { offerDownloads, setUpSharing } from "./sharing";
import { type DiskName, diskFiles, onDiskChanged } from "./storage/disks";
import { type Origin, onWorksChanged, visit, type Work } from "./storage/works";
import { coalesced } from "./tasks";

interface Actions {
  open(origin: Origin, machine: string | null, owner: string): Promise<void>;
  reopen(work: Work, origin: Origin | undefined): Promise<void>;
}

export class Bench {
  private readonly header = new Header((version) => this.reopen(version));
  private readonly tabs = new Tabs(byId("tabs"), () => this.player.wake());
  private readonly listing: ListingPane = new ListingPane({
    edited: (part, text, row) => this.edited(part, text, row),
    run: () => this.run(),
    leave: () => this.player.focus(),
    openText: (text) => this.openBeside(ofText(text), null),
  });
  private readonly diskPane: DiskPane = new DiskPane({
    open: (file) => this.openFile(file),
    whileStopped: (change) => this.player.stop().then(change).then(this.run),
  });
  private readonly player: Player = new Player({
    restart: () => this.run(),
    stood: (status) => this.stood(status),
    saved: () => this.diskPane.refresh(),
  });
  private opened: Opened | undefined;

  constructor(
    private readonly catalogue: Promise<Catalogue>,
    private readonly actions: Actions,
  ) {
    byId("run").onclick = () => this.run().then(() => this.player.focus());
    addEventListener("keydown", (event) => this.shortcut(event), { capture: true });
    setUpSharing(this.listing);
    onWorksChanged(this.catchUp);
    onDiskChanged((disk, isByPerson) => this.diskChanged(disk, isByPerson));
  }

  shows(id: string | undefined): boolean {
    return id !== undefined && id === this.opened?.work.id;
  }

  /** Reads a work and runs it. `reveal` is called once it is known to hold a program. */
  async open(
    work: Work,
    origin: Origin | undefined,
    signal: AbortSignal,
    reveal: (work: Work) => void,
  ): Promise<void> {
    const { machines } = await this.catalogue;
    const opened = await Opened.read(work, origin, machines);
    const { program, machine } = opened;
    const isAnother = !this.shows(work.id);
    signal.throwIfAborted();
    await this.close();
    signal.throwIfAborted();

    this.opened = opened;
    void visit(opened.work, origin).then(this.catchUp);
    reveal(opened.work);

    clearAdvice();
    this.header.show(program, machines);
    showArticle(program.prose, origin !== undefined && "game" in origin);
    offerDownloads(program, machine, this.listing);
    this.diskPane.show(opened.disk);
    this.player.fit(machine);
    showPad(ANY_CONTROLS);
    this.listing.show(program.parts, opened.edits);
    if (isAnother) this.tabs.select(byId(program.prose ? "tab-article" : "tab-keys"));
    this.player.focus();
    await this.run();
  }

  close(): Promise<void> {
    this.opened = undefined;
    return this.player.stop();
  }

  /** Starts the text that is in the editor, from the beginning. */
  private readonly run = coalesced(async () => {
    await this.listing.checked();
    if (!this.opened) return;
    byId("run").classList.remove("due");
    await this.player.start(this.opened.disk, this.opened.machine, () => this.listing.sendBreakpoints());
  });

  private readonly catchUp = coalesced(async () => {
    const opened = this.opened;
    const changed = (await opened?.catchUp()) ?? [];
    if (opened !== this.opened) return;
    for (const [part, text] of changed) {
      this.listing.adopt(part, text);
      byId("run").classList.add("due");
    }
  });

  /** A run that nobody has played yet starts again, so that it knows what the other tab has saved. */
  private async diskChanged(disk: DiskName, isByPerson: boolean): Promise<void> {
    if (String(disk) !== String(this.opened?.disk)) return;
    void this.diskPane.refresh();
    if (isByPerson && !byId("run").classList.contains("due") && (await this.player.isFresh()))
      await this.run();
  }

  private edited(part: number, text: string, row: string): void {
    void this.opened?.edit(part, text, row);
    byId("run").classList.add("due");
    // The link in the address bar is no longer this text.
    if (location.hash) history.replaceState(history.state, "", location.pathname + location.search);
  }

  private stood(status: Status): void {
    this.listing.follow(status);
    byId("bench").classList.toggle("has-failed", status.state === "failed");
    const name = status.state === "ended" ? status.written : undefined;
    const run = async (): Promise<void> => {
      const file = this.opened && (await diskFiles(this.opened.disk)).find((file) => file.name === name);
      if (file) await this.openFile(file);
    };
    advise(
      "written",
      name ? { text: "this listing makes a program on the disk", action: [`Run ${name}`, run] } : undefined,
    );
  }

  private async reopen(version: Version): Promise<void> {
    if (this.opened) await this.actions.reopen({ ...this.opened.work, ...version }, this.opened.origin);
  }

  private openFile(file: NamedFile): Promise<void> {
    return this.openBeside({ files: [file] }, this.opened?.machine.id ?? null);
  }

  /** What comes from a link's disk stays with that link's disks. */
  private async openBeside(origin: Origin, machine: string | null): Promise<void> {
    if (this.opened) await this.actions.open(origin, machine, this.opened.work.owner);
  }

  private shortcut(event: KeyboardEvent): void {
    if (!this.opened || document.querySelector("dialog[open]")) return;
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (isCommand && event.key === "Enter") byId("run").click();
    else if (event.key === "F9") (this.player.hasFocus ? this.listing : this.player).focus();
    else if (event.key === "F10") this.player.command("pause");
    else if (!isCommand || event.key.toLowerCase() !== "z") return;
    else if (!this.listing.step(event.shiftKey ? "redo" : "undo")) return;
    event.preventDefault();
    event.stopPropagation();
  }
}
