// What crosses between the page and the engine. The build generates the engine's own types from Rust's.

export type * from "../../engine/engine";

export type Bytes = Uint8Array<ArrayBuffer>;

export interface NamedFile {
  name: string;
  bytes: Bytes;
}

/** A picture or a PDF, as the reader's JSON for each page. */
export interface ReadFile {
  name: string;
  pages: string[];
}

/** What the engine can open. */
export type Input = { files: (NamedFile | ReadFile)[] } | { game: string } | { bundle: string };

/** A file that a program wrote or, with no bytes, deleted. */
export interface DiskChange {
  name: string;
  bytes: Bytes | undefined;
}
