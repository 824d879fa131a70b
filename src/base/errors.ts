/** The kind of fault that a {@link WayfareError} reports. */
export type ErrorCode = "invalid-input" | "unsupported" | "limit" | "parse" | "corrupt" | "disposed";

/** The only error that wayfare throws. The call that threw it has changed nothing. */
export class WayfareError extends Error {
  override readonly name: string = "WayfareError";
  readonly code: ErrorCode;
  /** The option that would help, if there is one, such as `"decimal"` or `"nodes.key"`. */
  readonly option: string | undefined;
  /** The message without its advice on that option, for a program that gives its own. */
  readonly problem: string;

  /** The message is the problem, and after it any `advice`. */
  constructor(code: ErrorCode, problem: string, options?: { cause?: unknown; option?: string; advice?: string }) {
    super(options?.advice === undefined ? problem : `${problem}; ${options.advice}`, options);
    this.code = code;
    this.option = options?.option;
    this.problem = problem;
  }
}

/** A short rendering of any value, for messages. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  const isList = Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
  return isList ? `a list of ${(value as unknown[]).length}` : "an object";
}

/** The error for a value that is not what its place calls for: "`where` must be `wanted`, not `value`". */
export function invalid(where: string, wanted: string, value: unknown): WayfareError {
  return new WayfareError("invalid-input", `${where} must be ${wanted}, not ${show(value)}`);
}

export function unsupported(message: string): WayfareError {
  return new WayfareError("unsupported", message);
}

/** The error for something that could not start for lack of memory; `undefined` if `cause` says anything else. */
export function lackOfMemory(what: string, cause: unknown): WayfareError | undefined {
  if (!/out of memory|memory limit|allocat\w+ .*memory|allocation failed/i.test(String(cause))) return undefined;
  return new WayfareError("limit", `${what} could not start for lack of memory (${String(cause)})`, { cause });
}
