// The page: which of its two screens is up, and the ways in which a program comes to be opened.
//
// The browser's history holds the work that is open, so Back leads home and a reload stays where it was.

import { Bench } from "./bench";
import { beginBusy, endBusy } from "./busy";
import { byId } from "./dom";
import { call, callInBackground, engine } from "./engine/client";
import { Home } from "./home";
import { closeLayers, onHistory, pushEntry } from "./layers";
import { isLink } from "./link";
import { dismiss, report } from "./notice";
import { ofFiles, ofText, refuseAddress, workFor } from "./origins";
import { receive } from "./receiving";
import { findWork, type Origin, originOf, type Work } from "./storage/works";
import { script } from "./threads/scripts";
import { Cancelled, Refusal } from "./threads/thread";
import "./theme";

type Screen = "home" | "bench";

const catalogue = callInBackground("catalogue");
const home = new Home(catalogue, {
  open: openOrigin,
  resume: (work) => open(work),
  isIdle: () => isOn("home") && !opening,
});
const bench = new Bench(catalogue, { open: openOrigin, reopen: open });
let opening: AbortController | undefined;

async function openOrigin(origin: Origin, machine: string | null = null, owner?: string): Promise<void> {
  await open(await workFor(origin, machine, owner), origin);
}

/** Puts a work on the bench, in place of any that is still being read. If it is refused, nothing changes. */
async function open(work: Work, origin?: Origin): Promise<void> {
  const hasInterrupted = interrupt();
  const mine = new AbortController();
  opening = mine;
  dismiss();
  beginBusy();
  try {
    await bench.open(work, origin ?? (await originOf(work)), mine.signal, enter);
  } catch (error) {
    // The engine may no longer hold what is on the bench.
    if (hasInterrupted && opening === mine && isOn("bench")) void followHistory();
    throw error;
  } finally {
    if (opening === mine) {
      opening = undefined;
      endBusy();
    }
  }
}

/** Gives up the reading that is under way, and says whether there was one. A slow one is not waited for. */
function interrupt(): boolean {
  if (!opening) return false;
  opening.abort(new Cancelled());
  opening = undefined;
  if (endBusy()) engine.abandon();
  return true;
}

/** Another tab may show another of the work's programs, so this tab's own choice goes into its history. */
function enter({ id, machine, program }: Work): void {
  const state = { work: id, choice: { machine, program } };
  if (history.state?.work === id || (!history.state && isLink(location.hash))) {
    history.replaceState({ ...history.state, ...state }, "");
  } else {
    pushEntry(state);
  }
  show("bench");
}

async function goHome(): Promise<void> {
  interrupt();
  closeLayers();
  document.title = "typein";
  show("home");
  await Promise.all([bench.close(), home.show()]);
}

async function followHistory(): Promise<void> {
  try {
    const work = history.state?.work && (await findWork(history.state.work));
    if (work) await open({ ...work, ...history.state.choice });
    else if (isLink(location.hash)) await openOrigin({ link: location.hash });
    else await goHome();
  } catch (error) {
    if (error instanceof Cancelled) return;
    report(error);
    await goHome();
  }
}

function leave(): Promise<void> {
  if (history.state || location.hash) pushEntry(null);
  return goHome();
}

function show(screen: Screen): void {
  if (!isOn(screen)) scrollTo(0, 0);
  document.body.dataset.screen = screen;
}

/** Several rows are tried as a program first. Anything else is typed on the machine. */
async function pasteOnBench(text: string): Promise<void> {
  refuseAddress(text);
  try {
    if (text.trim().includes("\n")) return await openOrigin(ofText(text));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  await call("paste", text);
}

async function openFiles(files: File[]): Promise<void> {
  const machine = isOn("home") ? home.box.takeMachine() : null;
  await openOrigin(await ofFiles(files), machine);
}

function isOn(screen: Screen): boolean {
  return document.body.dataset.screen === screen;
}

receive({
  files: openFiles,
  text: (text) => (isOn("home") ? home.box.run(text) : pasteOnBench(text)),
  isWriting: () => home.box.isWriting,
});
onHistory(() => !opening && bench.shows(history.state?.work), followHistory);
byId("busy-cancel").onclick = () => (isOn("bench") ? followHistory() : leave());
byId("brand").onclick = (event) => {
  event.preventDefault();
  void leave();
};

void followHistory();
// Once the engine has come, so that it is not fetched twice. Without a service worker the page needs the network.
void catalogue.then(() => navigator.serviceWorker?.register(script("offline")).catch(() => {}));
