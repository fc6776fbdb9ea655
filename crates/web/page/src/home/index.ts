// The first screen: the paste box, the damaged example, the built-in games and the listings opened before.

import example from "../../../../../examples/lighthouse.txt";
import { button, byId, element } from "../dom";
import { call, callInBackground } from "../engine/client";
import type { Catalogue, Game, Machine } from "../engine/types";
import { Screen } from "../machine/screen";
import { ofText } from "../origins";
import { type Origin, onWorksChanged, type Work } from "../storage/works";
import { PasteBox } from "./box";
import { Recent } from "./recent";

interface Actions {
  open(origin: Origin, machine?: string | null): Promise<void>;
  resume(work: Work): Promise<void>;
  /** Whether this screen is up, and the engine has nothing to read. */
  isIdle(): boolean;
}

export class Home {
  readonly box: PasteBox;
  private readonly recent: Recent;
  /** What draws the picture of each card that has not been drawn yet. */
  private readonly previews = new Map<Element, () => Promise<void>>();
  private readonly inSight = new IntersectionObserver((cards) => this.drawPreviews(cards));

  constructor(
    catalogue: Promise<Catalogue>,
    private readonly actions: Actions,
  ) {
    this.box = new PasteBox(actions.open);
    this.recent = new Recent(catalogue, actions.resume);
    void catalogue.then((all) => this.list(all));
    byId("example").onclick = () => actions.open(ofText(example, "lighthouse.txt"));
    onWorksChanged(() => actions.isIdle() && this.recent.show());
    void catalogue.then(() => (actions.isIdle() ? call("rehearse", example) : undefined));
  }

  async show(): Promise<void> {
    this.box.machines.value = "";
    if (!matchMedia("(pointer: coarse)").matches) this.box.field.focus({ preventScroll: true });
    await this.recent.show();
  }

  private list({ machines, games }: Catalogue): void {
    this.box.machines.append(...machines.map(({ id, title }) => new Option(title, id)));
    // Every machine's first game comes before any second one.
    const turn = (game: Game): number =>
      games.filter(({ machine }) => machine === game.machine).indexOf(game);
    for (const game of games.toSorted((a, b) => turn(a) - turn(b))) {
      const machine = machines.find(({ id }) => id === game.machine);
      if (machine) this.addCard(game, machine);
    }
  }

  private addCard(game: Game, machine: Machine): void {
    const screen = new Screen(element("canvas", { ariaHidden: "true" }));
    screen.fit(machine);
    const card = button(
      "game",
      () => this.actions.open({ game: game.name }),
      element("span", { className: "stage" }, screen.canvas),
      element("strong", {}, game.name),
      element("span", { className: "label" }, machine.title),
      element("span", { className: "summary" }, game.summary),
    );
    byId("games").append(element("li", {}, card));
    this.previews.set(card, async () => screen.draw(await callInBackground("preview", game.name)));
    this.inSight.observe(card);
  }

  /** Only while this screen is up, so that a game never shares the processor with more than one. */
  private async drawPreviews(cards: IntersectionObserverEntry[]): Promise<void> {
    for (const { target } of cards.filter((card) => card.isIntersecting)) {
      const draw = this.previews.get(target);
      if (!target.checkVisibility()) return;
      this.previews.delete(target);
      await draw?.();
    }
  }
}
