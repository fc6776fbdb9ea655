// The second screen: one work, with its machine on one side and its listing on the other.

import { byId } from "./dom";
import type { Catalogue, NamedFile, Status } from "./engine/types";
import { Header, type Version } from "./header";
import { ListingPane } from "./listing/pane";
import { type Action, advise, clearAdvice } from "./machine/advice";
import { clearPad, fitPad } from "./machine/pad";
import { Player } from "./machine/player";
import { Opened } from "./opened";
import { ofText, readFiles } from "./origins";
import { showArticle } from "./panes/article";
import { DiskPane } from "./panes/disk";
import { Tabs } from "./panes/tabs";
import { ProofPane } from "./pictures/pane";
import { offerDownloads, setUpSharing } from "./sharing";
import { type DiskName, diskFiles, onDiskChanged } from "./storage/disks";
import { type Origin, onWorksChanged, type Work } from "./storage/works";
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
    reviewed: () => this.reviewed(),
    run: () => this.run(),
    leave: () => this.player.focus(),
    openText: (text) => this.openBeside(ofText(text), null),
  });
  private readonly proof: ProofPane = new ProofPane({
    checked: () => this.listing.checked(),
    rewrite: (texts) => this.listing.rewrite(texts),
    edit: (part, row) => this.listing.goTo(part, row),
    addPages: (files) => this.addPages(files),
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
    const opened = await Opened.read(work, origin, machines, signal);
    const { program, machine } = opened;
    const isAnother = !this.shows(work.id);
    signal.throwIfAborted();
    await this.close();
    signal.throwIfAborted();

    this.opened = opened;
    void opened.keep().then(this.catchUp);
    reveal(opened.work);

    clearAdvice();
    this.header.show(program, machines);
    showArticle(program.prose, origin !== undefined && "game" in origin);
    offerDownloads(program, this.listing, this.player.screen);
    this.diskPane.show(opened.disk);
    this.player.fit(machine);
    clearPad();
    this.proof.show(opened.scans);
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
    void fitPad();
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

  private async reviewed(): Promise<void> {
    const { rescue, parts = [] } = this.opened?.program ?? {};
    const goBack = (): Promise<void> => this.listing.rewrite(parts.map((part) => part.printed ?? part.text));
    const holds = rescue && Object.keys(this.opened?.edits ?? {}).length === 0;
    advise("rescue", holds ? { text: rescue, action: ["As printed", goBack] } : undefined);
    await this.proof.refresh();
  }

  private stood(status: Status): void {
    const { state, written, excerpt, diagnosis } = status;
    this.listing.follow(status);
    byId("bench").classList.toggle("has-failed", state === "failed");
    const run: Action = [`Run ${written}`, () => this.runWritten(written)];
    advise(
      "written",
      written && state === "ended" ? { text: "this listing makes a program", action: run } : undefined,
    );
    const game = excerpt?.game;
    const play: Action | undefined = game
      ? [`Play our ${game}`, () => this.openBeside({ game }, null)]
      : undefined;
    advise("excerpt", excerpt && { text: excerpt.message, action: play });
    advise("diagnosis", diagnosis ? { text: diagnosis } : undefined);
  }

  private async runWritten(name: string | undefined): Promise<void> {
    const file = this.opened && (await diskFiles(this.opened.disk)).find((file) => file.name === name);
    if (file) await this.openFile(file);
  }

  /** The pages so far and the new ones make a new work, so the edits of this one stay with it. */
  private async addPages(more: File[]): Promise<void> {
    const origin = this.opened?.origin;
    if (!origin || !("files" in origin)) return;
    await this.openBeside({ files: [...origin.files, ...(await readFiles(more, "input"))] }, null);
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

  private passFocus(): void {
    if (this.player.hasFocus) this.proof.turn(false);
    (this.player.hasFocus ? this.listing : this.player).focus();
  }

  private shortcut(event: KeyboardEvent): void {
    if (!this.opened || document.querySelector("dialog[open]")) return;
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (isCommand && event.key === "Enter") byId("run").click();
    else if (event.key === "F9") this.passFocus();
    else if (event.key === "F10") this.player.command("pause");
    else if (!isCommand || event.key.toLowerCase() !== "z") return;
    else if (!this.listing.step(event.shiftKey ? "redo" : "undo")) return;
    event.preventDefault();
    event.stopPropagation();
  }
}
