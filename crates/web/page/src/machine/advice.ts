// What a person should know before they judge a program by its picture, each with the one thing to do about it.

import { button, byId, element, fill } from "../dom";
import { sentence } from "../notice";

export type Action = [label: string, act: () => void];

export interface Advice {
  text: string;
  action?: Action;
}

/** The most pressing comes first, as a phone has room for only one. */
const TOPICS = ["written", "excerpt", "diagnosis", "rescue", "doubts", "mend"] as const;
type Topic = (typeof TOPICS)[number];

const given = new Map<Topic, Advice>();

export function advise(topic: Topic, advice: Advice | undefined): void {
  const isSame = advice?.text === given.get(topic)?.text;
  if (advice) given.set(topic, advice);
  else given.delete(topic);
  if (!isSame) fill(byId("advice"), ...TOPICS.map(row));
}

export function clearAdvice(): void {
  for (const topic of TOPICS) advise(topic, undefined);
}

function row(topic: Topic): HTMLElement | undefined {
  const advice = given.get(topic);
  if (!advice) return undefined;
  const text = element("span", { title: sentence(advice.text) }, sentence(advice.text));
  const act = (): void => given.get(topic)?.action?.[1]();
  return element("p", { className: topic }, text, advice.action && button("primary", act, advice.action[0]));
}
