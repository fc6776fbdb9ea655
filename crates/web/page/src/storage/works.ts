// The listings that were opened, with their edits.

import type { NamedFile } from "../engine/types";
import { newId, outcome, read, type Stores, write } from "./database";
import { Journal } from "./journal";

/** Where a listing came from. A link is its URL's fragment. */
export type Origin = { files: NamedFile[] } | { game: string } | { link: string };

/** A listing that was opened. Its origin, which may be large, is stored apart and only once. */
export interface Work {
  id: string;
  title: string;
  /** The same for the same origin. */
  fingerprint: string;
  machine: string | null;
  /** Which of the origin's programs, from 1. */
  program: number | null;
  /** The editor's text where it was changed, by program and then by part. */
  edits: Record<number, Record<number, string>>;
  /** Whose disks it uses: the user's own, or else those of the link or game with this fingerprint. */
  owner: string;
  /** When it was last opened, in milliseconds since 1970. */
  opened: number;
  /** A line to know it by: the last that was edited, or else the first. */
  sample?: string;
}

/** A part's text is `undefined` while it is as it was read. */
interface Edit {
  /** Stands in for the record, if another tab has removed that. */
  work: Work;
  program: number;
  part: number;
  base: string | undefined;
  text: string | undefined;
}

const journal = new Journal<Edit>("edits", ["works", "origins"], applyEdit);
const tabs = new BroadcastChannel("typein works");

/** Calls `listener` when another tab has changed any work. */
export function onWorksChanged(listener: () => void): void {
  tabs.addEventListener("message", listener);
}

/** The last to be opened comes first. */
export async function works(): Promise<Work[]> {
  await journal.applied();
  const all = await read<Work[]>("works", (store) => store.getAll());
  return (all ?? []).sort((a, b) => b.opened - a.opened);
}

export async function findWork(id: string): Promise<Work | undefined> {
  await journal.applied();
  return read("works", (store) => store.get(id));
}

export function originOf(work: Work): Promise<Origin | undefined> {
  return read("origins", (store) => store.get(work.id));
}

export function isEdited(work: Work): boolean {
  return Object.values(work.edits).some((parts) => Object.keys(parts).length > 0);
}

/** Notes that a work was opened, and how. Its edits stay as they are stored. */
export async function visit(work: Work, origin: Origin | undefined): Promise<void> {
  await write(["works", "origins"], async (stores) => {
    const stored = await outcome<Work | undefined>(stores("works").get(work.id));
    const { sample } = stored && isEdited(stored) ? stored : work;
    stores("works").put({ ...work, edits: (stored ?? work).edits, sample });
    if (origin && !(await outcome(stores("origins").count(work.id)))) stores("origins").put(origin, work.id);
  });
  tabs.postMessage(null);
}

export async function edit(change: Edit): Promise<void> {
  await journal.record(change);
  tabs.postMessage(null);
}

/** Removes a work, unless it has edits that `seen` has not. Its disks stay, for when it is opened again. */
export async function forget(seen: Work): Promise<void> {
  await write(["works", "origins", "readings"], async (stores) => {
    const stored = await outcome<Work | undefined>(stores("works").get(seen.id));
    if (JSON.stringify(stored?.edits) !== JSON.stringify(seen.edits)) return;
    for (const name of ["works", "origins", "readings"] as const) stores(name).delete(seen.id);
  });
  tabs.postMessage(null);
}

export function withText(work: Work, program: number, part: number, text: string | undefined): Work {
  const { [part]: _, ...others } = work.edits[program] ?? {};
  return {
    ...work,
    edits: { ...work.edits, [program]: text === undefined ? others : { ...others, [part]: text } },
  };
}

/** Text that another tab wrote meanwhile goes on as a work of its own. */
async function applyEdit({ work, program, part, base, text }: Edit, stores: Stores): Promise<undefined> {
  const stored = (await outcome<Work | undefined>(stores("works").get(work.id))) ?? work;
  const theirs = stored.edits[program]?.[part];
  if (theirs !== undefined && theirs !== base && theirs !== text) {
    const [id, origin] = [newId(), await outcome(stores("origins").get(work.id))];
    stores("works").put({ ...stored, id, program });
    if (origin) stores("origins").put(origin, id);
  }
  stores("works").put({ ...withText(stored, program, part, text), sample: work.sample });
  return undefined;
}
