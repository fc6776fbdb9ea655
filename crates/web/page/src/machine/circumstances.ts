// How a run starts. The address can fix that as the command line's options do:
// `?seed=7&keys=Y{ENTER}&seconds=10&speed=4&pal`.

import type { Circumstances } from "../engine/types";
import { SAMPLE_RATE } from "./speaker";

export function circumstances(): Circumstances {
  const options = new URLSearchParams(location.search);
  const number = (name: string): number | null => {
    const value = options.has(name) ? Number(options.get(name)) : null;
    if (value !== null && !(Number.isFinite(value) && value > 0)) {
      throw new Error(`the address gives no number over 0 for “${name}”`);
    }
    return value;
  };
  const now = new Date();
  const localTime = Math.floor(now.getTime() / 1000) - 60 * now.getTimezoneOffset();
  return {
    seed: options.get("seed") ?? crypto.getRandomValues(new BigUint64Array(1)).join(),
    date: options.has("seed") ? 0 : localTime,
    keys: options.get("keys") ?? "",
    seconds: number("seconds") ?? undefined,
    speed: number("speed") ?? 1,
    pal: options.has("pal"),
    sampleRate: SAMPLE_RATE,
  };
}
