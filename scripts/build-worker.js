// Bundles the worker's script for each host: as a file, and as a string that "wayfare/workers" carries inline.
import { mkdirSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const GENERATED = "src/workers/generated";
const NOTICE = "// Generated from src/workers/ by `npm run build:kernel`. Do not edit.\n";

mkdirSync("build", { recursive: true });
mkdirSync(GENERATED, { recursive: true });
for (const [host, platform, file] of [
  ["web", "browser", "worker.js"],
  ["node", "node", "worker-node.cjs"],
]) {
  const [{ text }] = buildSync({
    entryPoints: [`src/workers/script-${host}.ts`],
    platform,
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    write: false,
  }).outputFiles;
  writeFileSync(`build/${file}`, text);
  writeFileSync(`${GENERATED}/${host}.ts`, `${NOTICE}export const script: string = ${JSON.stringify(text)};\n`);
}
