// The reader's thread. It holds one picture file or PDF, and reads a page of it at a time.

import init, { Book } from "../../engine/reader";
import type { Bytes } from "../engine/types";
import { serve } from "../threads/serve";

export type ReaderCalls = typeof calls;

export interface Page {
  /** In its file, from 1. */
  number: number;
  /** For the engine. */
  json: string;
  /** The page made upright, unless it was text already. */
  picture: Picture | undefined;
}

export interface Picture {
  jpeg: Bytes;
  width: number;
  height: number;
}

let book: Book | undefined;

const calls = {
  /** Gives the number of pages. */
  open(file: Bytes): number {
    book?.free();
    book = undefined;
    book = new Book(file);
    return book.pageCount();
  },
  async read(number: number, keywords: string[]): Promise<Page | { failure: string; isBlank: boolean }> {
    if (!book) throw new Error("no file is open");
    const page = book.read(number, keywords);
    const { json, failure = "", isBlank, greys, width } = page;
    page.free();
    if (json === undefined) return { failure, isBlank };
    return { number, json, picture: greys.length > 0 ? await compress(greys, width) : undefined };
  },
};

async function compress(greys: Uint8Array, width: number): Promise<Picture> {
  const height = greys.length / width;
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let at = 0; at < greys.length; at++) pixels[at] = 0xff000000 | ((greys[at] ?? 0) * 0x010101);
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 });
  return { jpeg: new Uint8Array(await jpeg.arrayBuffer()), width, height };
}

serve(init, calls);
