// The only scripts that the page's Content-Security-Policy lets it start as workers.

const SCRIPTS = { engine: "engine.js", reader: "reader.js", offline: "../offline.js" };

const address = (name: string): string =>
  new URL(SCRIPTS[name as keyof typeof SCRIPTS], import.meta.url).href;
const policy = window.trustedTypes?.createPolicy("scripts", { createScriptURL: address });

export function script(name: keyof typeof SCRIPTS): string {
  return policy?.createScriptURL(name) ?? address(name);
}
