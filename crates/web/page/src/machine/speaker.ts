// The machine's sound. Each frame's samples are queued to start at the very sample where the last ones end.
// Silence is not queued, so every pause in the sound makes up for any drift.

export const SAMPLE_RATE = 48_000;
/** How far ahead of the loudspeaker a sound starts, in samples: room for a late frame or two. */
const LEAD = 0.06 * SAMPLE_RATE;
/** With more than this waiting, samples are dropped rather than heard late. */
const MOST_QUEUED = 0.3 * SAMPLE_RATE;

export class Speaker {
  isMuted = false;
  private context: AudioContext | undefined;
  /** Where the queue ends, in samples of the context's time. */
  private end = 0;

  constructor() {
    // A browser lets sound start only from something that the user does.
    for (const gesture of ["keydown", "pointerup", "click"]) {
      addEventListener(gesture, () => this.allow(), { capture: true });
    }
  }

  play(samples: Int16Array): void {
    const context = this.context;
    if (this.isMuted || context?.state !== "running" || samples.every((sample) => sample === 0)) return;
    const now = Math.ceil(context.currentTime * SAMPLE_RATE);
    if (this.end <= now) this.end = now + LEAD;
    if (this.end > now + MOST_QUEUED) return;

    const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
    buffer.getChannelData(0).set(Float32Array.from(samples, (sample) => sample / 0x8000));
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.end / SAMPLE_RATE);
    this.end += samples.length;
  }

  private allow(): void {
    this.context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
    // With no device to play on, the game runs silently.
    if (this.context.state !== "running") this.context.resume().catch(() => {});
  }
}
