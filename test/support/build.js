import { execFileSync } from "node:child_process";

/** Comes before all tests. It does nothing if the build is up to date. */
export function setup() {
  execFileSync(process.execPath, ["scripts/build.js"], { stdio: "inherit" });
}
