// The names that users rely on and that declarations do not show: those of the manifest, the modules and the command.
import type { Command } from "commander";

/** Lists of words, by what they belong to. A list is one string with spaces between its words, to keep records short. */
export type Lists = Record<string, string>;

export interface Names {
  /** What users may use. These lists may only grow. */
  offers: Lists;
  /** The flags and arguments that each command requires. These lists may only shrink. */
  requires: Lists;
  /** The values of each flag that takes only some. */
  choices: Lists;
}

type Target = string | null | { [condition: string]: Target };

export interface Manifest {
  name: string;
  exports: Record<string, Target>;
  bin?: Record<string, string>;
  typesVersions?: Record<string, Record<string, string[]>>;
}

/** Each file of an export path, after the conditions that lead to it. "default" always holds, so it is left out. */
export function filesOf(target: Target, conditions: string[] = []): [conditions: string, file: string][] {
  if (target === null) return [];
  if (typeof target === "string") return [[conditions.join("+") || "default", target]];
  return Object.entries(target).flatMap(([name, next]) =>
    filesOf(next, name === "default" ? conditions : [...conditions, name]),
  );
}

export function manifestOffers(manifest: Manifest): Lists {
  const offers: Lists = {
    "package.json": ["main", "module", "types"].filter((field) => field in manifest).join(" "),
    "package.json bin": Object.keys(manifest.bin ?? {}).join(" "),
    "package.json typesVersions": Object.keys(manifest.typesVersions?.["*"] ?? {}).join(" "),
  };
  for (const [path, target] of Object.entries(manifest.exports)) {
    offers[`package.json exports ${path}`] = filesOf(target)
      .map(([conditions]) => conditions)
      .join(" ");
  }
  return offers;
}

/** A module's exports, and the constants that it and its exports hold, with their values. */
export function moduleOffers(name: string, module: object): Lists {
  const wordsIn = (holder: object): string =>
    Object.entries(holder)
      .map(([key, value]) => (Object(value) === value ? key : `${key}=${encodeURIComponent(value)}`))
      .sort()
      .join(" ");
  const offers: Lists = { [name]: wordsIn(module) };
  for (const [key, value] of Object.entries(module)) {
    if (Object(value) === value && wordsIn(value) !== "") offers[`${name} ${key}`] = wordsIn(value);
  }
  return offers;
}

/** A flag that takes a value is listed as `--flag=`, and an argument by its position, as `<1>`. */
export function commandNames(command: Command, name = `command ${command.name()}`): Names {
  const offered = command.commands.flatMap((subcommand) => [subcommand.name(), ...subcommand.aliases()]);
  const required: string[] = [];
  const choices: Lists = {};
  command.registeredArguments.forEach((argument, i) => {
    const word = `<${i + 1}>`;
    offered.push(word, ...(argument.variadic ? [`${word}...`] : []));
    if (argument.required) required.push(word);
    if (argument.argChoices) choices[`${name} ${word}`] = argument.argChoices.join(" ");
  });
  for (const option of command.options) {
    const endings = option.optional ? ["", "="] : [option.required ? "=" : ""];
    const flags = [option.long, option.short].filter((flag) => flag !== undefined);
    const words = flags.flatMap((flag) => endings.map((ending) => flag + ending));
    offered.push(...words);
    if (option.mandatory) required.push(flags[0]);
    if (option.argChoices) choices[`${name} ${flags[0]}`] = option.argChoices.join(" ");
  }
  const names: Names = { offers: { [name]: offered.join(" ") }, requires: { [name]: required.join(" ") }, choices };
  for (const subcommand of command.commands) {
    const more = commandNames(subcommand, `${name} ${subcommand.name()}`);
    for (const kind of ["offers", "requires", "choices"] as const) Object.assign(names[kind], more[kind]);
  }
  return names;
}

const wordsOf = (list = ""): string[] => list.split(" ").filter((word) => word !== "");
const without = (list?: string, other?: string): string[] =>
  wordsOf(list).filter((word) => !wordsOf(other).includes(word));

/** Lists the changes that could break a user of the released names. */
export function compareNames(released: Names, present: Names): string[] {
  const faults: string[] = [];
  for (const [owner, list] of Object.entries(released.offers)) {
    faults.push(...without(list, present.offers[owner]).map((word) => `${owner} no longer has ${word}`));
  }
  for (const [owner, list] of Object.entries(released.requires)) {
    faults.push(...without(present.requires[owner], list).map((word) => `${owner} now requires ${word}`));
  }
  for (const [owner, list] of Object.entries(present.choices)) {
    const [, command, flag] = /^(.*) (\S+)$/.exec(owner)!;
    if (owner in released.choices) {
      faults.push(...without(released.choices[owner], list).map((word) => `${owner} no longer accepts ${word}`));
    } else if (wordsOf(released.offers[command]).some((word) => word === flag || word === `${flag}=`)) {
      faults.push(`${owner} now accepts only ${list}`);
    }
  }
  return faults;
}
