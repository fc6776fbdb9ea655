// Keys, joysticks, sound and time.

import assert from "node:assert/strict";
import { mainScenario, scenario } from "./harness";
import { STICK } from "./programs";
import type { Reader } from "./reader";

const COUNTER = ["10 N=N+1", '20 PRINT "COUNT";N', "30 FOR I=1 TO 100:NEXT:GOTO 10"];

async function seconds(reader: Reader): Promise<number> {
  const [minutes = 0, seconds = 0] =
    (await reader.page.locator("#clock").textContent())?.split(":").map(Number) ?? [];
  return 60 * minutes + seconds;
}

mainScenario("the keyboard alone opens a listing, answers it, and reaches the editor", async (reader) => {
  const { keyboard } = reader.page;
  await keyboard.type('10 INPUT "NAME";N$\n20 PRINT "HELLO, ";N$\n30 POKE 53280,0');
  await keyboard.press("Control+Enter");
  await reader.sees("NAME?");
  await keyboard.type("ada\n", { delay: 30 });
  await reader.sees("HELLO, ADA");
  await reader.finds("#printed", "HELLO");

  await keyboard.press("F9");
  await keyboard.press("Control+End");
  await keyboard.type('\n40 PRINT "AGAIN"');
  await keyboard.press("Tab");
  assert.equal(await reader.page.locator(".cm-editor:focus-within").count(), 0, "Tab must leave the editor");
  await keyboard.press("Control+Enter");
  await reader.sees(/^\s*NAME\?\W*$/);
  await reader.paste("bo\n");
  await reader.sees(/HELLO, BO\s+AGAIN/);
});

scenario("the arrows, the space bar and a gamepad are the joystick", async (reader) => {
  await reader.run("atari", ...STICK);
  await reader.sees("AT 115");
  await reader.page.keyboard.press("ArrowLeft");
  await reader.sees(/AT 111\s+AT 115/);
  await reader.page.keyboard.press("Space");
  await reader.sees("AT 15");

  await reader.page.evaluate(() => {
    navigator.getGamepads = () => [{ axes: [0, -1], buttons: [{ pressed: true }] } as unknown as Gamepad];
  });
  await reader.sees("AT 14");
});

scenario("a tone reaches the loudspeaker at its pitch", async (reader) => {
  await reader.page.evaluate(() => {
    const start = AudioBufferSourceNode.prototype.start;
    let [rises, samples] = [0, 0];
    AudioBufferSourceNode.prototype.start = function (when) {
      const data = this.buffer?.getChannelData(0) ?? new Float32Array();
      rises += data.filter((sample, at) => sample > 0 && (data[at - 1] ?? 1) <= 0).length;
      samples += data.length;
      if (samples > this.context.sampleRate)
        document.body.dataset.pitch ??= String((rises * this.context.sampleRate) / samples);
      start.call(this, when);
    };
  });
  await reader.run("ti99", "10 CALL SOUND(4000,440,0)", "20 GOTO 10");
  const pitch = Number(await reader.page.locator("body[data-pitch]").getAttribute("data-pitch"));
  assert(Math.abs(pitch - 440) < 10, `${pitch} Hz`);
});

scenario("time can be hurried, stopped and turned back", async (reader) => {
  await reader.run("c64", ...COUNTER);
  await reader.sees("COUNT");
  await reader.press("Fast-forward");
  await reader.finds("#status", "Fast-forward");
  await reader.finds("#clock", /^(0:[2-5]|[1-9])/);
  await reader.press("Pause");
  await reader.finds("#status", /Paused at line [123]0/);
  assert((await seconds(reader)) >= 20);

  await reader.page.keyboard.down("PageUp");
  await reader.finds("#clock", "0:00");
  await reader.page.keyboard.up("PageUp");
  await reader.finds("#status", "Paused");
  await reader.press("Go on");
  await reader.waitsUntil("running");
});

scenario("a breakpoint shows the line and the variables, and a step moves on", async (reader) => {
  await reader.run("c64", ...COUNTER);
  await reader.tab("Variables");
  await reader.row(/^20 /).click();
  await reader.page.keyboard.press("F8");
  await reader.waitsUntil("paused");
  await reader.press("Restart");
  await reader.finds("#views tr", /^N\s*1\s*$/);
  await reader.finds(".cm-line.current", /^20 /);
  await reader.press("Step");
  await reader.finds(".cm-line.current", /^30 /);
  await reader.sees("COUNT 1");
});
