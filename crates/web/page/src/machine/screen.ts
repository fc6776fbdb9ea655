// The machine's picture on a canvas. It is enlarged by a whole number first, and the browser smooths only the
// rest of the way, so pixels come out sharp and all of one size.

import type { Bytes, Machine } from "../engine/types";

export class Screen {
  private readonly frame = document.createElement("canvas");
  private shownWidth = 0;

  constructor(readonly canvas: HTMLCanvasElement) {
    new ResizeObserver(() => {
      this.shownWidth = canvas.clientWidth;
      this.paint();
    }).observe(canvas);
  }

  /** Takes a machine's size and shape, and goes blank. */
  fit({ width, height, pixelAspect }: Machine): void {
    Object.assign(this.frame, { width, height });
    this.canvas.style.setProperty("--aspect", String((width * pixelAspect) / height));
    this.paint();
  }

  draw(rgba: Bytes): void {
    const picture = new ImageData(new Uint8ClampedArray(rgba.buffer), this.frame.width);
    this.frame.getContext("2d")?.putImageData(picture, 0, 0);
    this.paint();
  }

  /** One pixel to each of the machine's. */
  png(): Promise<Blob | null> {
    return new Promise((resolve) => this.frame.toBlob(resolve));
  }

  private paint(): void {
    const { canvas, frame } = this;
    const scale = Math.max(1, Math.ceil((this.shownWidth * devicePixelRatio) / frame.width));
    const [width, height] = [frame.width * scale, frame.height * scale];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d");
    if (!context) return;
    context.imageSmoothingEnabled = false;
    context.globalCompositeOperation = "copy";
    context.drawImage(frame, 0, 0, width, height);
  }
}
