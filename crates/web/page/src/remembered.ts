// Small strings in the browser's own storage. Where it allows none, they last until the page is closed.

type Shelf = "localStorage" | "sessionStorage";

export function recall(shelf: Shelf, key: string): string {
  try {
    return window[shelf].getItem(key) ?? "";
  } catch {
    return "";
  }
}

export function remember(shelf: Shelf, key: string, value: string): void {
  try {
    if (value) window[shelf].setItem(key, value);
    else window[shelf].removeItem(key);
  } catch {
    // The page still shows it.
  }
}

export function keysStartingWith(shelf: Shelf, prefix: string): string[] {
  try {
    return Object.keys(window[shelf]).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}
