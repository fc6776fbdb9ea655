// `npm run measure [FILE...]`: the time from a paste, or from the drop of a picture, to the machine's first picture.
// With no file it takes the example article and a made-up photo. A benchmark, not a test.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";
import { EXAMPLE } from "./command";
import { scenario } from "./harness";
import { LISTING, photograph } from "./paper";

/** What a person takes to find their text or their photo, in milliseconds. */
const ARRIVAL = 2000;
const PHOTO = "photo.jpg";

const files = process.argv.slice(2);

for (const file of files.length > 0 ? files : [EXAMPLE, PHOTO]) {
  scenario(file, async (reader) => {
    const bytes =
      files.length === 0 && file === PHOTO ? await photograph(reader, LISTING) : readFileSync(file);
    await reader.page.locator(".game").first().waitFor();
    await setTimeout(ARRIVAL);
    await reader.page.evaluate(startStopwatch);
    await (file.endsWith(".txt") ? reader.paste(bytes.toString()) : reader.drop(basename(file), bytes));
    const time = await reader.page.locator("body[data-time]").getAttribute("data-time");
    console.log(`${file}: ${time} ms to the first picture`);
  });
}

/** Runs in the page. */
function startStopwatch(): void {
  const start = ({ timeStamp }: Event): void => {
    const put = CanvasRenderingContext2D.prototype.putImageData;
    CanvasRenderingContext2D.prototype.putImageData = function (picture: ImageData, x: number, y: number) {
      const { dataset } = document.body;
      if (dataset.screen === "bench") dataset.time ??= (performance.now() - timeStamp).toFixed();
      Reflect.apply(put, this, [picture, x, y]);
    };
  };
  for (const event of ["paste", "drop"]) addEventListener(event, start, { capture: true });
}
