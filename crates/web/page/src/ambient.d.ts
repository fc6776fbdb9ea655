// What the bundler and the browser provide that TypeScript does not know of.

declare module "*.txt" {
  const text: string;
  export default text;
}

interface Window {
  trustedTypes?: {
    createPolicy(
      name: string,
      rules: { createScriptURL(name: string): string },
    ): { createScriptURL(url: string): string };
  };
}
