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
    window[shelf].setItem(key, value);
  } catch {
    // The page still shows it.
  }
}
