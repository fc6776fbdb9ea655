// From what the user gives (text, files, a game, a link) to a work, and to an input for the engine.

import type { Input, NamedFile } from "./engine/types";
import * as link from "./link";
import { newId } from "./storage/database";
import { USER } from "./storage/disks";
import { isEdited, type Origin, type Work, works } from "./storage/works";
import { Refusal } from "./threads/thread";

/** The most bytes of an input, as on the command line. */
const LIMIT = 16 << 20;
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
  const picture = files.find((file) =>
    /^image\/(png|jpeg|gif|tiff|webp)$|^application\/pdf$/.test(file.type),
  );
  if (picture) {
    throw new Error(
      `${picture.name}: paste its text here, or give the file to the typein command, which reads scans`,
    );
  }
  return { files: await Promise.all(files.map(readFile)) };
}

export async function readFile(file: File): Promise<NamedFile> {
  if (file.size > LIMIT) throw new Error(`${file.name}: it is over the limit of ${LIMIT >> 20} MiB`);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

export async function inputOf(origin: Origin): Promise<Input> {
  return "link" in origin ? { bundle: await link.decode(origin.link) } : origin;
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
