// Has pictures and PDFs read into pages. The reader is fetched on first use, and what it has read is stored with
// the work, so that opening that again is quick.

import { showProgress } from "../busy";
import { call } from "../engine/client";
import type { Bytes, NamedFile } from "../engine/types";
import { notify } from "../notice";
import { read, write } from "../storage/database";
import { download } from "../threads/download";
import { Refusal, Thread } from "../threads/thread";
import type { Page, ReaderCalls } from "./worker";

/** The pages of each file of an origin that is a picture or a PDF. */
export type Scans = (Page[] | undefined)[];

/** What the reader writes is for the engine of the same release alone. */
const RELEASE = import.meta.url;
/** The bytes by which a file's kind is known. */
const SIGNATURE = 1024;

const known = new WeakMap<Bytes, Page[]>();
let reader: WebAssembly.Module | undefined;

export async function scansOf(work: string, files: NamedFile[], signal: AbortSignal): Promise<Scans> {
  const areScans = await Promise.all(files.map(({ bytes }) => call("isScan", bytes.slice(0, SIGNATURE))));
  if (!areScans.includes(true)) return [];
  const stored = await read<{ release: string; scans: Scans }>("readings", (store) => store.get(work));
  const scans: Scans = [];
  for (const [index, file] of files.entries()) {
    let pages = known.get(file.bytes) ?? (stored?.release === RELEASE ? stored.scans[index] : undefined);
    if (areScans[index]) pages ??= await readFile(file, signal);
    if (pages) known.set(file.bytes, pages);
    scans.push(pages);
  }
  showProgress("Finding the program…");
  return scans;
}

export async function keepScans(work: string, scans: Scans): Promise<void> {
  if (scans.length > 0)
    await write(["readings"], (stores) => stores("readings").put({ release: RELEASE, scans }, work));
}

async function readFile({ name, bytes }: NamedFile, signal: AbortSignal): Promise<Page[]> {
  reader ??= await download("reader", {
    signal,
    progress: (share) => showProgress("Fetching the reader…", share),
  });
  const thread = new Thread<ReaderCalls>("reader", Promise.resolve(reader));
  const stop = (): void => thread.abandon();
  signal.addEventListener("abort", stop);
  try {
    return await readPages(thread, { name, bytes }, signal);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`${name}: ${error.message}`) : error;
  } finally {
    // WebAssembly gives its memory back in no other way.
    stop();
    signal.removeEventListener("abort", stop);
  }
}

/** A page that fails is left out, and the file is refused only if all do. */
async function readPages(
  thread: Thread<ReaderCalls>,
  { name, bytes }: NamedFile,
  signal: AbortSignal,
): Promise<Page[]> {
  const keywords = await call("keywords");
  signal.throwIfAborted();
  const count = await thread.call("open", bytes);
  const [pages, losses, blanks]: [Page[], string[], string[]] = [[], [], []];
  for (let number = 1; number <= count; number++) {
    signal.throwIfAborted();
    if (count === 1) showProgress(`Reading ${name}…`);
    else showProgress(`Reading page ${number} of ${count}…`, (number - 1) / count);
    const page = await thread.call("read", number, keywords);
    if ("json" in page) pages.push(page);
    else (page.isBlank ? blanks : losses).push(count > 1 ? `page ${number}: ${page.failure}` : page.failure);
  }
  if (pages.length === 0) throw new Refusal(losses[0] ?? blanks[0] ?? "it has no pages");
  if (losses.length > 0) notify(`${name}: left out ${losses.join("; ")}`);
  return pages;
}
