// The listings that were opened before, as every tab has left them.

import { button, byId, element, fill, icon, moment } from "../dom";
import type { Catalogue, Machine } from "../engine/types";
import { isGame } from "../origins";
import { findWork, forget, isEdited, type Work, works } from "../storage/works";

export class Recent {
  constructor(
    private readonly catalogue: Promise<Catalogue>,
    private readonly resume: (work: Work) => Promise<void>,
  ) {}

  async show(): Promise<void> {
    const [all, { machines }] = await Promise.all([works(), this.catalogue]);
    const rows = all
      .filter((work) => !isGame(work) || isEdited(work))
      .map((work) => this.row(work, machines));
    fill(byId("recent-list"), ...rows);
    byId("recent").hidden = rows.length === 0;
  }

  private row(work: Work, machines: Machine[]): HTMLElement {
    const machine = machines.find(({ id }) => id === work.machine);
    const about = [machine?.title, moment(work.opened), isEdited(work) && "edited"]
      .filter(Boolean)
      .join(" · ");
    const resume = button(
      "resume",
      () => this.resume(work),
      element("strong", {}, work.title),
      work.sample && element("code", {}, work.sample),
      element("span", {}, about),
    );
    const remove = button("icon", () => this.remove(work.id), icon("close"));
    remove.ariaLabel = remove.title = `Remove ${work.title}`;
    return element("li", {}, resume, remove);
  }

  private async remove(id: string): Promise<void> {
    const work = await findWork(id);
    if (work && (!isEdited(work) || confirm(`Remove “${work.title}” and your edits to it?`)))
      await forget(work);
    await this.show();
    (byId("recent-list").querySelector("button") ?? byId("paste")).focus();
  }
}
