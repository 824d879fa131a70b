import { realpathSync } from "node:fs";
import { register } from "node:module";
import { join, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

/** The checkout that holds this benchmark. */
export const THIS_CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));

/** Makes later imports of "wayfare" and its subpaths load the build in `checkout`. */
export function useBuild(checkout: string): void {
  register("./build-hooks.ts", import.meta.url, { data: pathToFileURL(join(checkout, "package.json")).href });
  checkBuild(checkout);
}

/** A tsconfig with `paths` would have tsx compile the sources, with wrappers that slow them. */
export function checkBuild(checkout: string): void {
  const entry = fileURLToPath(import.meta.resolve("wayfare"));
  const dist = realpathSync(join(checkout, "dist"));
  if (!entry.startsWith(dist + sep)) throw new Error(`"wayfare" must be the build in ${dist}, not ${entry}`);
}
