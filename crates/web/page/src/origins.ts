// From what the user gives (text, files, a game, a link) to a work, and to an input for the engine.

import type { Input, NamedFile } from "./engine/types";
import * as link from "./link";
import type { Scans } from "./pictures/reading";
import { newId } from "./storage/database";
import { USER } from "./storage/disks";
import { isEdited, type Origin, type Work, works } from "./storage/works";
import { Refusal } from "./threads/thread";

/** The most bytes of a PDF, and of a file on a disk, as on the command line. The engine limits the rest. */
const LIMITS = { input: 512 << 20, disk: 16 << 20 };
/** The name of pasted text, which a calculator's program takes if it has none of its own. */
export const PASTED = "Listing";

export function ofText(text: string, name = PASTED): Origin {
  return { files: [{ name, bytes: new TextEncoder().encode(text) }] };
}

export function refuseAddress(text: string): void {
  if (!/^\s*(https?:\/\/|www\.)\S+\s*$/i.test(text)) return;
  throw new Refusal(
    "that is an address, and this page fetches nothing from other sites. Open it, copy all of its text and " +
      "paste that here, or save the page and drop the file",
  );
}

export async function ofFiles(files: File[]): Promise<Origin> {
  return { files: await readFiles(files, "input") };
}

export function readFiles(files: File[], use: keyof typeof LIMITS): Promise<NamedFile[]> {
  const read = async (file: File): Promise<NamedFile> => {
    if (file.size > LIMITS[use])
      throw new Error(`${file.name}: it is over the limit of ${LIMITS[use] >> 20} MiB`);
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  };
  return Promise.all(files.map(read));
}

export async function inputOf(origin: Origin, scans: Scans = []): Promise<Input> {
  if ("link" in origin) return { bundle: await link.decode(origin.link) };
  if ("game" in origin) return origin;
  const files = origin.files.map((file, index) => {
    const pages = scans[index]?.map(({ json }) => json);
    return pages ? { name: file.name, pages } : file;
  });
  return { files };
}

/**
 * The work in which to open an origin. One that was edited is never used again for this, so that opening
 * shows what was given and costs the user nothing. A link or a game gets disks of its own.
 */
export async function workFor(origin: Origin, machine: string | null, owner = USER): Promise<Work> {
  const fingerprint = fingerprintOf(origin);
  const isUnused = (work: Work): boolean => work.fingerprint === fingerprint && !isEdited(work);
  const id = (await works()).find(isUnused)?.id ?? newId();
  const disks = "files" in origin ? owner : fingerprint;
  return { id, title: "", fingerprint, machine, program: null, edits: {}, owner: disks, opened: Date.now() };
}

export function isGame(work: Work): boolean {
  return work.fingerprint.startsWith("game ");
}

/** A game's name, or else the kind, the length and the 32-bit FNV-1a hash. */
function fingerprintOf(origin: Origin): string {
  if ("game" in origin) return `game ${origin.game}`;
  const text = (value: unknown): Uint8Array => new TextEncoder().encode(JSON.stringify(value));
  const pieces =
    "files" in origin ? origin.files.flatMap((file) => [text(file.name), file.bytes]) : [text(origin)];
  let [length, hash] = [0, 0x811c9dc5];
  for (const piece of pieces) {
    length += piece.length;
    for (let at = 0; at < piece.length; at++) hash = Math.imul(hash ^ (piece[at] ?? 0), 0x01000193);
  }
  return `${"link" in origin ? "link" : "files"} ${length} ${(hash >>> 0).toString(16)}`;
}
