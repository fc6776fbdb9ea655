// The page's IndexedDB database, laid out as docs/web.md describes. Where the browser allows no storage, reads
// find nothing, and the first write says so.

import { notify } from "../notice";

/** Each store, with the version that added it. */
const STORES = {
  works: [1, { keyPath: "id" }],
  origins: [1, {}],
  files: [1, {}],
  edits: [2, { autoIncrement: true }],
  writes: [2, { autoIncrement: true }],
  snapshots: [2, {}],
  readings: [2, {}],
} satisfies Record<string, [number, IDBObjectStoreParameters]>;
const VERSION = 2;

export type StoreName = keyof typeof STORES;
export type Stores = (name: StoreName) => IDBObjectStore;

const database = open().catch(() => undefined);
let hasWarned = false;

export async function read<Value>(
  name: StoreName,
  ask: (store: IDBObjectStore) => IDBRequest<Value>,
): Promise<Value | undefined> {
  const store = (await database)?.transaction(name).objectStore(name);
  return store && outcome(ask(store));
}

/** Makes a change in one transaction, which lasts for as long as `change` awaits nothing but its requests. */
export async function write<Value>(
  names: StoreName[],
  change: (stores: Stores) => Value | Promise<Value>,
): Promise<Value | undefined> {
  try {
    const transaction = (await database)?.transaction(names, "readwrite");
    if (!transaction) throw new Error("it allows this page no storage");
    const completed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [value] = await Promise.all([change((name) => transaction.objectStore(name)), completed]);
    hasWarned = false;
    return value;
  } catch (error) {
    const cause = error instanceof Error && error.message ? ` (${error.message})` : "";
    if (!hasWarned) notify(`this browser is not keeping your changes${cause}. Download what you need`);
    hasWarned = true;
    return undefined;
  }
}

export function outcome<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Among keys, an array sorts after every string. */
export function startingWith(prefix: string[]): IDBKeyRange {
  return IDBKeyRange.bound(prefix, [...prefix, []]);
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

async function open(): Promise<IDBDatabase> {
  const request = indexedDB.open("typein", VERSION);
  request.onupgradeneeded = ({ oldVersion }) => {
    for (const [name, [since, options]] of Object.entries(STORES)) {
      if (since > oldVersion) request.result.createObjectStore(name, options);
    }
  };
  const opened = await outcome(request);
  opened.onversionchange = () => opened.close();
  return opened;
}
