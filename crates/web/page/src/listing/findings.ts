// A finding as a card: what was read, what stands there, why, and a button for each other reading. The same
// card is in the list under the editor and over the text itself.

import { button, byId, type Child, count, element, fill } from "../dom";
import type { Choice, Mark, Review } from "../engine/types";

export interface Actions {
  choose(mark: Mark, choice: Choice): Promise<void>;
  /** Puts the cursor on it. */
  visit(mark: Mark): void;
}

/** What most needs the user comes first. */
const TONES = ["unresolved", "suspect", "guessed", "fixed"] as const;
type Tone = (typeof TONES)[number];

/** The most characters of a reading that are shown. */
const LONGEST = 80;

/** A suggestion that was taken is no longer a doubt. */
export function toneOf({ kind, isApplied }: Mark): Tone {
  return kind === "suspect" && isApplied ? "fixed" : kind;
}

export function showFindings(review: Review | undefined, actions: Actions): void {
  const list = byId("findings-list");
  const marks = (review?.marks ?? []).toSorted((a, b) => TONES.indexOf(toneOf(a)) - TONES.indexOf(toneOf(b)));
  const items = marks.map((mark) => element("li", {}, card(mark, actions)));
  const more = review ? review.repairs + review.doubts + review.problems - marks.length : 0;
  fill(
    list,
    ...items,
    more > 0 && element("li", { className: "empty" }, `and ${count(more, "more finding")}`),
  );
  fill(byId("tally"), ...(review ? tally(review) : []));
}

export function card(mark: Mark, actions: Actions): HTMLElement {
  const where = mark.line === undefined ? mark.site && `Row ${mark.site.from.row + 1}` : `Line ${mark.line}`;
  const kind = mark.kind === "suspect" && mark.isApplied ? "applied" : mark.kind;
  return element(
    "div",
    { className: `finding ${toneOf(mark)}` },
    element("span", { className: "kind" }, kind),
    element(
      "div",
      { className: "account" },
      where && (mark.site ? button("where", () => actions.visit(mark), where) : element("b", {}, where)),
      element("span", { className: "change" }, ...change(mark)),
      element("span", { className: "why" }, mark.why),
    ),
    element(
      "div",
      { className: "choices" },
      ...mark.choices.map((choice) =>
        button(choice.purpose, () => actions.choose(mark, choice), ...label(mark, choice)),
      ),
    ),
  );
}

function tally({ repairs, doubts, problems }: Review): Child[] {
  const chip = (tone: Tone | "clean", text: string): HTMLElement =>
    element("span", { className: `chip ${tone}` }, text);
  return [
    problems > 0 && chip("unresolved", `${problems.toLocaleString("en")} unresolved`),
    doubts > 0 && chip("suspect", count(doubts, "doubt")),
    repairs > 0 && chip("fixed", count(repairs, "repair")),
    repairs + doubts + problems === 0 && chip("clean", "Nothing to repair"),
  ];
}

function change({ was, now, addsLine, isApplied }: Mark): Child[] {
  if (!isApplied || now === undefined) return [was && element("code", {}, shortened(was))];
  const old = was && !addsLine && was !== now && element("del", {}, shortened(was));
  return [old, old && now && " → ", now && element("ins", {}, shortened(now))];
}

function label({ addsLine }: Mark, { purpose, reading }: Choice): Child[] {
  if (purpose === "undo") return ["Undo"];
  if (!reading.trim()) return [reading ? "Use a space" : "Leave out"];
  return [addsLine ? "Add " : "Use ", element("code", {}, shortened(reading))];
}

function shortened(text: string): string {
  return text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
}
