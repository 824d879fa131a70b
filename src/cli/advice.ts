// The readers' messages end with advice for a program, which the command puts in terms of its flags.
import { WayfareError } from "../index.js";

const REWORDINGS: [RegExp, string][] = [
  [/name the columns with from and to, or set header to false/, "give --from-column and --to-column, or --no-header"],
  [
    /name the columns with nodes\..*, or set (nodes\.)?header to false/,
    "give --key-column, --x-column and --y-column, or --no-nodes-header",
  ],
  [/with the option (?:nodes\.)?(\w+)$/, "with --$1-column"],
  [/pass onSkip/, "give --skip-incomplete"],
  [/set the option decimal/, "set --decimal"],
  [/set moves to/, "give --moves to"],
  [/pass it in tilesets, .*/, "put it beside the map, or give --wall-layer or --no-tilesets"],
];

/** The option's name, where `readMap` refuses an option of another format. */
const MISFIT = /^"(\w+)"(?= does not apply to )/;

/** `flagOf` gives the flag that sets a reader's option. */
export function withFlagAdvice<T>(read: () => T, flagOf: (option: string) => string): T {
  try {
    return read();
  } catch (cause) {
    if (!(cause instanceof WayfareError)) throw cause;
    const named = cause.message.replace(MISFIT, (_, option: string) => flagOf(option));
    const message = REWORDINGS.reduce((text, [pattern, advice]) => text.replace(pattern, advice), named);
    throw new WayfareError(cause.code, message, { cause });
  }
}
