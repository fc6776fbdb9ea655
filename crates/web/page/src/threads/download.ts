// Fetches a WebAssembly module, which the build has packed with xz, and compiles it.

import { XzReadableStream } from "xz-decompress";

interface Watcher {
  signal?: AbortSignal;
  /** Is told how much has arrived, of 1. */
  progress?(share: number): void;
}

export async function download(
  name: "engine" | "reader",
  { signal, progress }: Watcher = {},
): Promise<WebAssembly.Module> {
  let packed: Blob;
  try {
    const response = await fetch(new URL(`${name}.wasm.xz`, import.meta.url), { signal });
    if (!response.ok) throw new Error(response.statusText);
    const length = Number(response.headers.get("Content-Length"));
    const counter = counting((bytes) => length > 0 && progress?.(bytes / length));
    packed = await new Response(response.body?.pipeThrough(counter)).blob();
  } catch {
    signal?.throwIfAborted();
    throw new Error(`the ${name} could not be fetched. Go online, reload the page and try again`);
  }
  return WebAssembly.compile(await new Response(new XzReadableStream(packed.stream())).arrayBuffer());
}

function counting(passed: (bytes: number) => void): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  return new TransformStream({
    transform(chunk, stream) {
      bytes += chunk.length;
      passed(bytes);
      stream.enqueue(chunk);
    },
  });
}
