// Text and files that are pasted, dropped, picked or photographed, anywhere on the page.

import { byId } from "./dom";
import { notify } from "./notice";

interface Receiver {
  text(text: string): Promise<void>;
  files(files: File[]): Promise<void>;
  /** Whether the paste box holds the user's own writing, to which a paste there adds. */
  isWriting(): boolean;
}

export function receive(receiver: Receiver): void {
  const first = { capture: true };
  addEventListener("paste", (event) => hand(event, event.clipboardData, receiver), first);
  addEventListener("drop", (event) => showDropping(event, false), first);
  addEventListener("drop", (event) => hand(event, event.dataTransfer, receiver), first);
  addEventListener("dragover", (event) => showDropping(event, true));
  addEventListener("dragleave", (event) => showDropping(event, false));
  pickFiles("open-file", receiver.files);
  pickFiles("open-camera", receiver.files, "camera");
}

/** Has a button ask for files. */
export function pickFiles(
  id: string,
  picked: (files: File[]) => Promise<void>,
  from: "file" | "pictures" | "camera" = "file",
): void {
  byId(id).onclick = () => {
    const picker = byId<HTMLInputElement>(from);
    picker.value = "";
    picker.onchange = () => picker.files?.length && picked([...picker.files]);
    picker.click();
  };
}

function hand(event: Event, data: DataTransfer | null, receiver: Receiver): void {
  const [text, files] = [data?.getData("text/plain") ?? "", [...(data?.files ?? [])]];
  const takesText = (target: EventTarget): boolean =>
    target instanceof HTMLTextAreaElement ? receiver.isWriting() : isField(target);
  // Firefox sends a paste to the selection, which may have stayed in the editor.
  const isForScreen = event.type === "paste" && document.activeElement === byId("screen");
  // A word processor puts a picture of the text on the clipboard along with it.
  if (files.length > 0 && (event.type === "drop" || !text.includes("\n"))) {
    event.preventDefault();
    event.stopPropagation();
    const folder = [...(data?.items ?? [])]
      .map((item) => item.webkitGetAsEntry())
      .find((it) => it?.isDirectory);
    if (folder)
      notify(`“${folder.name}” is a folder. Open it, select the files of one program, and drop those`);
    else void receiver.files(files);
  } else if (text && (isForScreen || !event.composedPath().some(takesText))) {
    event.preventDefault();
    event.stopPropagation();
    void receiver.text(text);
  }
}

function isField(target: EventTarget): boolean {
  return target instanceof HTMLDialogElement || (target instanceof HTMLElement && target.isContentEditable);
}

function showDropping(event: DragEvent, isOver: boolean): void {
  if (isOver) event.preventDefault();
  document.body.classList.toggle("dropping", isOver && Boolean(event.dataTransfer?.types.includes("Files")));
}
