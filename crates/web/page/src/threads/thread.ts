// Typed calls into a worker that holds a WebAssembly module. The page never waits for one: a worker that is stuck
// or has crashed is thrown away, and the next call starts another.

import { script } from "./scripts";
import type { Calls, Reply, Request } from "./serve";

/** The module will not do this, for a reason that the message gives. */
export class Refusal extends Error {}
/** The call was given up, and nobody needs to be told. */
export class Cancelled extends Error {}

export class Thread<Served extends Calls> {
  private readonly pending = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  private worker: Worker | undefined;
  private calls = 0;

  constructor(
    private readonly name: "engine" | "reader",
    private readonly module: Promise<WebAssembly.Module>,
  ) {}

  readonly call = async <Name extends keyof Served & string>(
    name: Name,
    ...parameters: Parameters<Served[Name]>
  ): Promise<Awaited<ReturnType<Served[Name]>>> => {
    const module = await this.module;
    this.worker ??= this.spawn(module);
    const request: Request = { id: ++this.calls, name, parameters };
    this.worker.postMessage(request);
    return new Promise<never>((resolve, reject) => this.pending.set(request.id, { resolve, reject }));
  };

  /** Stops whatever the worker is doing. It forgets all that it held. */
  abandon(error: Error = new Cancelled()): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const { reject } of this.pending.values()) reject(error);
    this.pending.clear();
  }

  private spawn(module: WebAssembly.Module): Worker {
    const worker = new Worker(script(this.name), { type: "module" });
    worker.postMessage(module);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.settle(data);
    worker.onerror = () =>
      this.abandon(new Error(`the ${this.name} could not be started; reload the page to try again`));
    return worker;
  }

  private settle(reply: Reply): void {
    if ("crash" in reply) {
      this.abandon(
        new Error(`the ${this.name} stopped on a fault of its own (${reply.crash}). Your text is kept`),
      );
      return;
    }
    const caller = this.pending.get(reply.id);
    this.pending.delete(reply.id);
    if ("refusal" in reply) caller?.reject(new Refusal(reply.refusal));
    else caller?.resolve(reply.value);
  }
}
