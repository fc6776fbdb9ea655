// The ways out of the page: a share link, and downloads.

import { button, byId, count, element, fill, setText } from "./dom";
import { call } from "./engine/client";
import type { Bytes, Description } from "./engine/types";
import { enterLayer } from "./layers";
import { encode } from "./link";
import type { ListingPane } from "./listing/pane";
import type { Screen } from "./machine/screen";
import { notify, sentence } from "./notice";

/** Mail and chat programs begin to cut links at about this many characters. */
const LONG_LINK = 8000;
/** Chromium opens no longer address. */
const LONGEST_LINK = 2 << 20;

const field = byId<HTMLInputElement>("share-link");
const withProse = byId<HTMLInputElement>("share-prose");
const note = byId("share-note");

export function setUpSharing(listing: ListingPane): void {
  byId("share").onclick = async () => {
    await listing.checked();
    withProse.checked = false;
    await makeLink();
    enterLayer();
    byId<HTMLDialogElement>("share-dialog").showModal();
  };
  withProse.onchange = makeLink;
  field.onfocus = () => field.select();
  byId("share-copy").onclick = async () => {
    try {
      await navigator.clipboard.writeText(field.value);
      setText(note, "Copied.");
    } catch {
      field.focus();
      setText(note, "This browser leaves the copying to you. The link is selected.");
    }
  };
}

async function makeLink(): Promise<void> {
  const link = location.origin + location.pathname + (await encode(await call("bundle", withProse.checked)));
  if (link.length > LONGEST_LINK)
    throw new Error("this program is too large for a link; download it instead");
  field.value = link;
  const warning = link.length > LONG_LINK ? " Some mail and chat programs cut a link so long." : "";
  setText(note, `${count(link.length, "character")}.${warning}`);
}

export function offerDownloads(program: Description, listing: ListingPane, screen: Screen): void {
  const menu = byId("downloads");
  const item = (name: string, extension: string, make: () => Promise<BlobPart | null>): HTMLElement => {
    const download = async (): Promise<void> => {
      menu.hidePopover();
      const contents = await make();
      if (contents !== null) save(`${fileName(program.title)}.${extension}`, contents);
    };
    return button("item", download, name, element("code", {}, `.${extension}`));
  };
  const exported = async (extension: string): Promise<Bytes> => {
    const { bytes, notes } = await call("export", extension);
    if (notes.length > 0) notify(notes.map(sentence).join(" "), "calm");
    return bytes;
  };
  // Which formats can hold a program depends on its text.
  byId("download").onclick = async () => {
    enterLayer();
    fill(menu);
    await listing.checked();
    fill(
      menu,
      item("Clean listing", "txt", () => call("listing")),
      ...(await call("formats")).map(({ name, extension }) =>
        item(name, extension, () => exported(extension)),
      ),
      item("Picture of the screen", "png", () => screen.png()),
    );
  };
  byId("share-prose-label").hidden = !program.prose;
}

export function save(name: string, contents: BlobPart): void {
  const KEPT = 60_000;
  // With this type, no browser shows the file or changes its extension.
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT);
}

function fileName(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  return words?.slice(0, 5).join("-") ?? "listing";
}
