// The engine's two threads.

import { download } from "../threads/download";
import { Thread } from "../threads/thread";
import type { EngineCalls } from "./worker";

const compiled = download("engine");

/** Holds the open program and its run. */
export const engine = new Thread<EngineCalls>("engine", compiled);
export const call = engine.call;

/** For work that holds nothing, and that a game must not wait for. */
export const callInBackground = new Thread<EngineCalls>("engine", compiled).call;
