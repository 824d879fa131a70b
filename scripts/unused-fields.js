// A Rollup plugin that drops the accessors of the kernel's fields that the facade never names. No bundler can, since
// they are members of classes that are used.
import { readdirSync, readFileSync } from "node:fs";
import { normalize } from "node:path";

const BINDINGS = normalize("src/kernel/generated/bindings.ts");

export const unusedFields = {
  name: "unused-fields",
  transform(code, id) {
    if (!id.endsWith(BINDINGS)) return null;
    const paths = readdirSync("src", { recursive: true }).filter((path) => /^(?!.*generated).*\.ts$/.test(path));
    const source = paths
      .map((path) => readFileSync(`src/${path}`, "utf8").replace(/^ *(\/\/|\/?\*).*/gm, ""))
      .join("\n");
    const words = new Set(source.match(/\w+/g));
    // Only those of numbers and flags, which nothing else in the bindings needs.
    return code.replace(/^ {2}[gs]et (\w+)\(.*View\[.*\n/gm, (line, name) => (words.has(name) ? line : ""));
  },
};
