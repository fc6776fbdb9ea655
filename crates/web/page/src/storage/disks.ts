// The machines' disks, which runs in several tabs may write to at once.
//
// A write names the bytes that it started from. If the file holds others by then, the engine merges the two, and a
// snapshot keeps the disk as the other tab had it.

import { callInBackground } from "../engine/client";
import type { Bytes, DiskChange, NamedFile } from "../engine/types";
import { notify } from "../notice";
import { newId, outcome, read, type Stores, startingWith, write } from "./database";
import { Journal, type Rebase } from "./journal";

/** The owner of the disks that all of the user's own listings share. */
export const USER = "reader";

/** An owner has one disk to each family of machines. */
export type DiskName = [owner: string, family: string];

export interface FileWrite extends DiskChange {
  /** What the run last knew the file to be. */
  base: Bytes | undefined;
}

export interface Writes {
  disk: DiskName;
  machine: string;
  run: string;
  /** Whether anyone has pressed a key in that run. */
  isPlayed: boolean;
  files: FileWrite[];
}

export interface Snapshot {
  /** The run that wrote over it. */
  id: string;
  taken: number;
  files: NamedFile[];
}

interface StoredFile extends NamedFile {
  /** The run that wrote it. */
  run?: string;
}

const journal = new Journal<Writes>("writes", ["files", "snapshots"], applyWrites);
const tabs = new BroadcastChannel("typein disks");

/** Calls `listener` when another tab has changed a disk, and says whether a person had a hand in that. */
export function onDiskChanged(listener: (disk: DiskName, isByPerson: boolean) => void): void {
  tabs.addEventListener("message", ({ data }) => listener(data.disk, data.isByPerson));
}

export async function diskFiles(disk: DiskName): Promise<NamedFile[]> {
  await journal.applied();
  return (await read<NamedFile[]>("files", (store) => store.getAll(startingWith(disk)))) ?? [];
}

export async function snapshots(disk: DiskName): Promise<Snapshot[]> {
  const all = await read<Snapshot[]>("snapshots", (store) => store.getAll(startingWith(disk)));
  return (all ?? []).sort((a, b) => b.taken - a.taken);
}

export async function storeWrites(writes: Writes): Promise<void> {
  await journal.record(writes);
  tabs.postMessage({ disk: writes.disk, isByPerson: writes.isPlayed });
}

/** Adds or deletes files on the user's own word. */
export function changeDisk(disk: DiskName, changes: DiskChange[]): Promise<void> {
  return byHand(disk, async (stores) => putFiles(disk, changes, stores));
}

/** Exchanges a disk's files with a snapshot's. */
export function restore(disk: DiskName, { id }: Snapshot): Promise<void> {
  return byHand(disk, async (stores) => {
    const snapshot = await outcome<Snapshot | undefined>(stores("snapshots").get([...disk, id]));
    if (!snapshot) return;
    putSnapshot(disk, newId(), await outcome(stores("files").getAll(startingWith(disk))), stores);
    stores("snapshots").delete([...disk, id]);
    stores("files").delete(startingWith(disk));
    putFiles(disk, snapshot.files, stores);
  });
}

export function discard(disk: DiskName, { id }: Snapshot): Promise<void> {
  return byHand(disk, async (stores) => stores("snapshots").delete([...disk, id]));
}

async function byHand(disk: DiskName, change: (stores: Stores) => Promise<unknown>): Promise<void> {
  await journal.applied();
  await write(["files", "snapshots"], change);
  tabs.postMessage({ disk, isByPerson: true });
}

async function applyWrites(writes: Writes, stores: Stores): Promise<Rebase<Writes> | undefined> {
  const { disk, run, files } = writes;
  const conflicts = new Map<string, StoredFile>();
  for (const { name, base, bytes } of files) {
    const stored = await outcome<StoredFile | undefined>(stores("files").get([...disk, name]));
    if (stored && !isSame(stored.bytes, base) && !isSame(stored.bytes, bytes)) conflicts.set(name, stored);
  }
  if (conflicts.size === 0) {
    putFiles(disk, files, stores, run);
    return undefined;
  }
  const theirs = [...conflicts.values()].filter((file) => file.run !== run);
  if (theirs.length > 0) await setAside(writes, theirs, stores);
  const rebased = (file: FileWrite): Promise<FileWrite> =>
    rebase(file, writes.machine, conflicts.get(file.name));
  return async () => ({ ...writes, files: await Promise.all(files.map(rebased)) });
}

async function rebase(file: FileWrite, machine: string, theirs: NamedFile | undefined): Promise<FileWrite> {
  if (!theirs) return file;
  const { name, base, bytes } = file;
  // What the engine cannot merge is in the snapshot, and must not hold up the writes behind it.
  const merged =
    bytes && (await callInBackground("merge", machine, base, bytes, theirs.bytes).catch(() => {}));
  return { name, base: theirs.bytes, bytes: merged ?? bytes };
}

/** A run has one snapshot, however often it writes over another's files. */
async function setAside({ disk, run, isPlayed }: Writes, theirs: NamedFile[], stores: Stores): Promise<void> {
  const earlier = await outcome<Snapshot | undefined>(stores("snapshots").get([...disk, run]));
  const files = earlier?.files ?? (await outcome<NamedFile[]>(stores("files").getAll(startingWith(disk))));
  const others = files.filter((file) => theirs.every(({ name }) => name !== file.name));
  putSnapshot(disk, run, [...others, ...theirs], stores);
  if (!earlier && isPlayed)
    notify("another tab has written to this disk too. The Disk tab keeps its version");
}

function putSnapshot(disk: DiskName, id: string, files: NamedFile[], stores: Stores): void {
  stores("snapshots").put({ id, taken: Date.now(), files } satisfies Snapshot, [...disk, id]);
}

function putFiles(disk: DiskName, changes: DiskChange[], stores: Stores, run?: string): void {
  for (const { name, bytes } of changes) {
    if (bytes) stores("files").put({ name, bytes, run } satisfies StoredFile, [...disk, name]);
    else stores("files").delete([...disk, name]);
  }
}

function isSame(stored: Bytes, other: Bytes | undefined): boolean {
  return other !== undefined && indexedDB.cmp(stored, other) === 0;
}
