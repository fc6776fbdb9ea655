// Making and finding elements. A string only ever becomes a text node: the page's Content-Security-Policy has
// the browser refuse anything that would parse one as HTML.

export type Child = Node | string | false | null | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "style">> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

/** Replaces an element's children, leaving out those that are empty. */
export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
  return parent;
}

export function button(className: string, onclick: () => void, ...children: Child[]): HTMLButtonElement {
  return element("button", { type: "button", className, onclick }, ...children);
}

/** One of the drawings at the top of index.html. */
export function icon(name: string): SVGElement {
  const SVG = "http://www.w3.org/2000/svg";
  const [picture, use] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "use")];
  use.setAttribute("href", `#icon-${name}`);
  picture.ariaHidden = "true";
  return fill(picture, use);
}

export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as Found;
}

/** Leaves the same text alone, so that it is neither read aloud again nor deselected. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Makes a button act for as long as it is held, by a pointer or by a key. A bare click is a tap. So is a touch,
 * where the button's style lets one become a scroll.
 */
export function holdable(target: HTMLElement, press: () => void, release: () => void): void {
  let mayScroll = false;
  const hold = (isDown: boolean): void => {
    if (target.classList.contains("held") === isDown) return;
    target.classList.toggle("held", isDown);
    (isDown ? press : release)();
  };
  target.onpointerdown = (event) => {
    mayScroll = event.pointerType !== "mouse" && getComputedStyle(target).touchAction !== "none";
    if (mayScroll) return;
    target.setPointerCapture(event.pointerId);
    hold(true);
  };
  target.onlostpointercapture = target.onblur = () => hold(false);
  target.onkeydown = target.onkeyup = (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    hold(event.type === "keydown");
  };
  target.onclick = (event) => {
    if (event.detail > 0 && !mayScroll) return;
    hold(true);
    hold(false);
  };
  target.oncontextmenu = (event) => event.preventDefault();
}

/** A date and a time, as the user writes them. */
export function moment(milliseconds: number): string {
  return new Date(milliseconds).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** "1 repair", "2 repairs" */
export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}
