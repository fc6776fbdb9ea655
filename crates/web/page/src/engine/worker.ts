// A thread of the engine. It holds the open program and its player.

import init, {
  catalogue,
  controls,
  Files,
  Inputs,
  isScan,
  keywords,
  merge,
  Player,
  Program,
  preview,
} from "../../engine/engine";
import { serve } from "../threads/serve";
import type { Button, Bytes, Circumstances, DiskChange, Input, NamedFile, Status, Table } from "./types";

export type EngineCalls = typeof calls;

export interface Tick {
  picture: Bytes | undefined;
  sound: Int16Array;
  status: Status;
  /** They come with the picture that tells of them, so that no save is seen and then lost. */
  changes: DiskChange[];
  isPlayed: boolean;
}

/** What is looked at a few times a second. */
export interface Glance {
  screen: string;
  output: string;
  tables: Table[];
}

let program: Program | undefined;
let player: Player | undefined;
/** Whether a key has been pressed since the run began. */
let isPlayed = false;

const calls = {
  catalogue,
  controls,
  isScan,
  keywords,
  preview: (game: string) => preview(game) as Bytes,
  merge: (machine: string, base: Bytes | undefined, ours: Bytes, theirs: Bytes) =>
    merge(machine, base, ours, theirs) as Bytes | undefined,
  /** Reads an article for nothing, so that the browser has compiled that code before the first paste. */
  rehearse: (article: string) =>
    read({ files: [{ name: "", bytes: new TextEncoder().encode(article) }] }, null, null).free(),

  /** Replaces the open program, unless the new one is refused. */
  open(input: Input, machine: string | null, number: number | null) {
    const next = read(input, machine, number);
    program?.free();
    program = next;
    return next.describe();
  },
  check: (part: number, text: string) => opened().check(part, text),
  tokens: (part: number, rows: string[]) => opened().tokens(part, rows),
  help: (part: number, row: number, column: number) => opened().help(part, row, column),
  listing: () => opened().listing(),
  bundle: (withProse: boolean): string => opened().bundle(withProse),
  formats: () => opened().formats(),
  export(extension: string) {
    const exported = opened().export(extension);
    const { bytes, notes } = exported;
    exported.free();
    return { bytes: bytes as Bytes, notes };
  },
  proof: () => opened().proof(),
  settle: (doubt: number, reading: string | undefined) => opened().settle(doubt, reading),

  /** Boots the open program, and gives the machine's special keys with what they do. */
  start(circumstances: Circumstances, disk: NamedFile[]) {
    calls.stop();
    [player, isPlayed] = [new Player(opened(), circumstances, files(disk)), false];
    return player.keyHelp();
  },
  stop(): DiskChange[] {
    const changes = diskChanges();
    player?.free();
    player = undefined;
    return changes;
  },
  tick(elapsed: number): Tick | undefined {
    if (!player) return undefined;
    player.advance(elapsed);
    const [picture, status] = [player.picture() as Bytes | undefined, player.status(opened())];
    return { picture, sound: player.sound(), status, changes: diskChanges(), isPlayed };
  },
  glance: (withTables: boolean): Glance | undefined =>
    player && {
      screen: player.screenText(),
      output: player.output(),
      tables: withTables ? player.views() : [],
    },
  /** Whether the run could start again with nothing lost, and nothing done twice. */
  isFresh: () => !isPlayed && !player?.hasWritten(),

  command: (button: Button) => played()?.command(button),
  setBreakpoints: (part: number, rows: number[]) =>
    player?.setBreakpoints(opened(), part, Uint32Array.from(rows)),
  keyDown: (id: number, name: string, shift = false, control = false, alt = false) =>
    played()?.keyDown(id, name, shift, control, alt),
  press: (id: number, cap: string) => played()?.press(id, cap),
  keyUp: (id: number) => player?.keyUp(id),
  releaseAll: () => player?.releaseAll(),
  paste: (text: string) => played()?.paste(text),
  setGamepad: (index: number, switches: number) => played()?.setGamepad(index, switches),
  setMouse: (x: number, y: number, isDown: boolean) => player?.setMouse(x, y, isDown),
};

function read(input: Input, machine: string | null, number: number | null): Program {
  if ("game" in input) return Program.fromGame(input.game, machine);
  if ("bundle" in input) return Program.fromBundle(input.bundle, machine);
  const inputs = new Inputs();
  for (const file of input.files) {
    if ("pages" in file) inputs.addPages(file.name, file.pages);
    else inputs.addFile(file.name, file.bytes);
  }
  return Program.fromInputs(inputs, machine, number);
}

function opened(): Program {
  if (!program) throw "no program is open; reload the page to go on";
  return program;
}

function played(): Player | undefined {
  isPlayed = true;
  return player;
}

function files(list: NamedFile[]): Files {
  const all = new Files();
  for (const { name, bytes } of list) all.add(name, bytes);
  return all;
}

function diskChanges(): DiskChange[] {
  const names = player?.diskChanges() ?? [];
  return names.map((name) => ({ name, bytes: player?.diskFile(name) as Bytes | undefined }));
}

serve(init, calls);
