// The running machine: its screen, its controls, and the loop that drives it.
//
// Each animation frame asks the engine to advance, but only once the last request has been answered. A slow
// machine therefore drops frames, and nothing piles up. The loop rests while the program stands still.

import { byId, holdable, setText } from "../dom";
import { call } from "../engine/client";
import type { Button, Machine, Status } from "../engine/types";
import { enterLayer } from "../layers";
import { showInside, showScreenText } from "../panes/inside";
import { showKeyHelp, showKeypad } from "../panes/keys";
import { type DiskName, diskFiles } from "../storage/disks";
import { Refusal } from "../threads/thread";
import { circumstances } from "./circumstances";
import { Drive } from "./drive";
import { idOf, keyDown, keyUp, takesTab } from "./keyboard";
import { listenToDeviceKeyboard } from "./pad";
import { Screen } from "./screen";
import { Speaker } from "./speaker";
import { showStatus } from "./status";
import { Sticks } from "./stick";

/** The milliseconds between two looks at the screen's text and the variables. */
const GLANCE = 250;

const STARTING: Status = {
  state: "running",
  message: "Starting",
  seconds: 0,
  isFast: false,
  isRewinding: false,
  written: undefined,
  place: undefined,
  excerpt: undefined,
  diagnosis: undefined,
};

interface Listeners {
  restart(): Promise<void>;
  /** How the run stands, after each frame. */
  stood(status: Status): void;
  /** The program changed its disk. */
  saved(): void;
}

/** From one RUN to the next. */
interface Run {
  drive: Drive;
  status?: Status;
  /** Whether something has happened that the next frame must show. */
  isDue: boolean;
  isLooping: boolean;
  glanced: number;
}

export class Player {
  private readonly stage = byId("screen");
  readonly screen = new Screen(byId("picture"));
  private readonly speaker = new Speaker();
  private readonly sticks = new Sticks();
  private machine: Machine | undefined;
  private run: Run | undefined;

  constructor(private readonly listeners: Listeners) {
    this.listenToScreen();
    this.listenToButtons();
    listenToDeviceKeyboard();
    document.addEventListener("visibilitychange", () => this.run?.drive.flush());
    addEventListener("pagehide", () => this.run?.drive.flush());
  }

  get hasFocus(): boolean {
    return document.activeElement === this.stage;
  }

  focus(): void {
    this.stage.focus({ preventScroll: true });
  }

  fit(machine: Machine): void {
    this.machine = machine;
    this.screen.fit(machine);
    this.sticks.fit(machine);
    showKeypad(machine);
    const way = takesTab(machine) ? "Tab is the 2nd key. F9 goes to the listing." : "F9 goes to the listing.";
    this.stage.ariaLabel = `${machine.title} screen`;
    setText(byId("hint-focused"), `The keys go to the ${machine.title}. ${way}`);
    byId("swap").hidden = machine.joysticks < 2;
  }

  /** Boots the engine's open program. `prepare` is called before its first statement. */
  async start(disk: DiskName, machine: Machine, prepare: () => void): Promise<void> {
    await this.stop();
    showStatus(STARTING);
    showScreenText("", "");
    const drive = new Drive(disk, machine.id, this.listeners.saved);
    const run: Run = { drive, isDue: true, isLooping: true, glanced: 0 };
    this.run = run;
    try {
      const files = await diskFiles(disk);
      if (this.run !== run) return;
      drive.insert(files);
      const keys = await call("start", circumstances(), files);
      showKeyHelp(keys.filter(({ key }) => !key.endsWith("Tab") || takesTab(machine)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.stand(run, { ...STARTING, state: "failed", message: `Cannot start: ${error.message}` });
      return;
    }
    this.sticks.reset();
    prepare();
    void this.loop(run);
  }

  /** Switches the machine off, and stores what it had still to save. */
  async stop(): Promise<void> {
    const run = this.run;
    this.run = undefined;
    try {
      run?.drive.take(await call("stop"));
    } finally {
      await run?.drive.flush();
    }
  }

  /** Whether the program is running, and could start again with nothing lost. */
  async isFresh(): Promise<boolean> {
    return this.run !== undefined && (this.run.status?.state ?? "running") === "running" && call("isFresh");
  }

  command(name: Button): void {
    const isOver = this.run?.status?.state === "ended" || this.run?.status?.state === "failed";
    if (name === "pause" && isOver) void this.listeners.restart();
    else void call("command", name);
    this.wake();
  }

  wake(): void {
    if (!this.run) return;
    this.run.isDue = true;
    if (!this.run.isLooping) void this.loop(this.run);
  }

  private async loop(run: Run): Promise<void> {
    run.isLooping = true;
    for (let then = performance.now(); this.run === run && run.isDue; ) {
      const now = await new Promise<number>(requestAnimationFrame);
      if (this.run !== run) return;
      run.isDue = false;
      this.sticks.pollGamepads();
      const tick = await call("tick", (now - then) / 1000);
      then = now;
      if (!tick) return;
      run.drive.isPlayed = tick.isPlayed;
      run.drive.take(tick.changes);
      if (this.run !== run) return;

      if (tick.picture) this.screen.draw(tick.picture);
      this.speaker.play(tick.sound);
      run.isDue ||= tick.status.state === "running" || tick.status.isRewinding;
      if (!run.isDue || now > run.glanced + GLANCE) await this.glance(run);
      if (this.run === run) this.stand(run, tick.status);
    }
    run.isLooping = false;
  }

  private stand(run: Run, status: Status): void {
    run.status = status;
    showStatus(status);
    this.listeners.stood(status);
  }

  private async glance(run: Run): Promise<void> {
    run.glanced = performance.now();
    const glance = await call("glance", !byId("pane-inside").hidden);
    if (!glance) return;
    showScreenText(glance.screen, glance.output);
    showInside(glance.tables);
  }

  private listenToScreen(): void {
    this.stage.onkeydown = (event) => {
      const state = this.run?.status?.state ?? "running";
      if (state === "paused" && (event.key === " " || event.key === "Enter")) this.command("pause");
      else if (!this.machine || !keyDown(event, this.machine, state === "running")) return;
      event.preventDefault();
      this.wake();
    };
    this.stage.onkeyup = keyUp;
    this.stage.onblur = () => call("releaseAll");
    // The mouse is a pair of paddles.
    const canvas = this.screen.canvas;
    canvas.onpointermove =
      canvas.onpointerdown =
      canvas.onpointerup =
        (event) => {
          const [x, y] = [event.offsetX / canvas.clientWidth, event.offsetY / canvas.clientHeight];
          void call("setMouse", x, y, this.hasFocus && event.buttons === 1);
        };
    document.addEventListener("copy", (event) => {
      if (!this.hasFocus || getSelection()?.toString()) return;
      event.clipboardData?.setData("text/plain", byId("screen-text").textContent);
      event.preventDefault();
    });
  }

  private listenToButtons(): void {
    for (const name of ["pause", "fast", "step", "swap"] as const)
      byId(name).onclick = () => this.command(name);
    byId("restart").onclick = () => this.listeners.restart();
    const rewind = (): void => {
      void call("keyDown", idOf("rewind"), "PageUp");
      this.wake();
    };
    holdable(byId("rewind"), rewind, () => call("keyUp", idOf("rewind")));

    byId("mute").onclick = () => {
      this.speaker.isMuted = !this.speaker.isMuted;
      byId("mute").ariaPressed = String(this.speaker.isMuted);
    };
    byId("full-screen").hidden = !document.fullscreenEnabled;
    byId("full-screen").onclick = () => {
      this.focus();
      if (document.fullscreenElement) return document.exitFullscreen();
      enterLayer();
      return byId("console").requestFullscreen();
    };
    // A click on a control leaves the keyboard with the machine.
    for (const controls of ["advice", "transport", "pad", "keypad"]) {
      byId(controls).onmousedown = (event) => {
        event.preventDefault();
        this.focus();
      };
    }
  }
}
