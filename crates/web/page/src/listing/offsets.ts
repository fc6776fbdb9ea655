// The engine speaks of rows and columns, and the editor of offsets into the whole text.

import type { Text } from "@codemirror/state";
import type { Position, Range } from "../engine/types";

export function offsets(text: Text, range: Range): { from: number; to: number } {
  const offset = ({ row, column }: Position): number => {
    const line = text.line(Math.min(row + 1, text.lines));
    return Math.min(line.from + column, line.to);
  };
  return { from: offset(range.from), to: offset(range.to) };
}

/** One edit that turns a text into another, and leaves their common start and end alone. */
export function difference(old: string, text: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === text[start]) start++;
  while (start + end < shorter && old.at(-1 - end) === text.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}
