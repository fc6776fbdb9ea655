// A piece of a page's picture, with marks on it. It takes the width that it is given.

import { element } from "../dom";
import type { Area } from "../engine/types";

export interface Scan {
  address: string;
  width: number;
  height: number;
}

export function clipping(scan: Scan, area: Area, label: string, marks: [Area, tone: string][]): HTMLElement {
  const place = <Placed extends HTMLElement>(target: Placed, { left, top, width, height }: Area): Placed => {
    const across = (length: number): string => `${(100 * length) / area.width}%`;
    const down = (length: number): string => `${(100 * length) / area.height}%`;
    Object.assign(target.style, {
      left: across(left - area.left),
      top: down(top - area.top),
      width: across(width),
      height: down(height),
    });
    return target;
  };
  const frame = element(
    "div",
    { className: "print", role: "img", ariaLabel: label },
    place(element("img", { src: scan.address, alt: "" }), { left: 0, top: 0, ...scan }),
    ...marks.map(([marked, tone]) => place(element("span", { className: tone }), marked)),
  );
  frame.style.setProperty("--aspect", String(area.width / area.height));
  return frame;
}

/** The stretch of a row around some of its characters, with a margin. */
export function stripAround(row: Area, characters: Area): Area {
  const LONGEST = 14;
  const margin = row.height / 4;
  const width = Math.max(characters.width, Math.min(row.width, LONGEST * row.height));
  const centred = characters.left + (characters.width - width) / 2;
  const left = Math.max(row.left, Math.min(centred, row.left + row.width - width));
  return {
    left: left - margin,
    top: row.top - margin,
    width: width + 2 * margin,
    height: row.height + 2 * margin,
  };
}
