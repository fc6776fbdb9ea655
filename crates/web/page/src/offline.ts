// The service worker. It keeps a release's files, so that the page opens with no network. The reader's are kept
// only once they are used.
//
// A new release takes over when the last tab of the old one closes, as that tab may still ask for its own files.

/** The build writes this above the script. */
declare const RELEASE: { folder: string; files: string[] };

interface WorkerEvent {
  request: Request;
  waitUntil(task: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  addEventListener(type: "install" | "activate" | "fetch", listener: (event: WorkerEvent) => void): void;
};

/** How long a bad connection is waited for, in milliseconds, before the page that is kept is shown. */
const PATIENCE = 3000;

const site = worker.registration.scope;
const assets = `${site}${RELEASE.folder}/`;

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
worker.addEventListener("fetch", (event) => {
  const address = new URL(event.request.url);
  const file = address.origin + address.pathname;
  if (file.startsWith(assets)) event.respondWith(asset(event));
  else if (file === site || file === `${site}index.html`) event.respondWith(page(event.request));
});

async function keepRelease(): Promise<void> {
  const files = RELEASE.files.filter((file) => !file.startsWith("reader")).map((file) => assets + file);
  await (await caches.open(assets)).addAll([new Request(site, { cache: "no-cache" }), ...files]);
}

async function dropOtherReleases(): Promise<void> {
  const isOurs = (name: string): boolean => name.startsWith(`${site}assets-`);
  const others = (await caches.keys()).filter((name) => isOurs(name) && name !== assets);
  await Promise.all([...others.map((name) => caches.delete(name)), worker.clients.claim()]);
}

/** These never change. */
async function asset(event: WorkerEvent): Promise<Response> {
  const cache = await caches.open(assets);
  const kept = await cache.match(event.request, { ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(event.request);
  if (response.ok) event.waitUntil(cache.put(event.request, response.clone()));
  return response;
}

/** The host's if it can be had, as it may be of a later release. */
async function page(request: Request): Promise<Response> {
  const kept = await caches.match(site, { cacheName: assets, ignoreVary: true });
  if (!kept) return fetch(request);
  const late = new Promise<Response>((resolve) => setTimeout(() => resolve(kept), PATIENCE));
  return Promise.race([fetch(request).catch(() => kept), late]);
}
