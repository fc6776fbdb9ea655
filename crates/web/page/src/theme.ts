// Light or dark. The page follows the system until the user picks the other, and again once they pick it back.

import { byId } from "./dom";
import { recall, remember } from "./remembered";

const KEY = "typein-theme";
const root = document.documentElement;

byId("theme").onclick = () => {
  if (root.dataset.theme) delete root.dataset.theme;
  else root.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  remember("localStorage", KEY, root.dataset.theme ?? "");
};

const chosen = recall("localStorage", KEY);
if (chosen) root.dataset.theme = chosen;
