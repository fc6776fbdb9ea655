// A worker's side of a `Thread`: it answers the page's calls in order.

export type Calls = Record<string, (...parameters: never[]) => unknown>;
export type Request = { id: number; name: string; parameters: unknown[] };
/** A refusal is the module's word on what it was given. After a crash it cannot be used again. */
export type Reply = { id: number } & ({ value: unknown } | { refusal: string } | { crash: string });

export function serve(
  init: (options: { module_or_path: WebAssembly.Module }) => Promise<unknown>,
  calls: Calls,
): void {
  // The first message is the compiled module.
  self.onmessage = (first: MessageEvent<WebAssembly.Module>) => {
    const ready = init({ module_or_path: first.data });
    self.onmessage = async ({ data: { id, name, parameters } }: MessageEvent<Request>) => {
      const reply = await ready
        .then(() => calls[name]?.(...(parameters as never[])))
        .then(
          (value): Reply => ({ id, value }),
          (thrown): Reply =>
            typeof thrown === "string" ? { id, refusal: thrown } : { id, crash: String(thrown) },
        );
      self.postMessage(reply);
    };
  };
}
