// Long work is a generator that yields how far it has come, from 0 to 1, after each slice.

/** Edits may make sliced work start over this often. The next try runs to its end, so that it is never starved. */
export const MAX_RESTARTS = 2;

export type Work<Result = void> = Generator<number, Result, void>;

/** Runs `work` as the share from `from` to `to` of something larger. */
export function* asShare<Result>(work: Work<Result>, from: number, to: number): Work<Result> {
  try {
    for (;;) {
      const { done, value } = work.next();
      if (done) return value;
      yield from + (to - from) * Math.min(value, 1);
    }
  } finally {
    work.return(undefined as never);
  }
}

/**
 * Runs `work`, and returns true; or gives up and returns false once `isVoid` says that the map has changed under it.
 */
export function* unless(isVoid: () => boolean, work: Work): Work<boolean> {
  for (const share of work) {
    yield share;
    if (isVoid()) return false;
  }
  return true;
}

export function complete<Result>(work: Work<Result>): Result {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}
