/** Lets two processes share the machine, so that only one of them runs while anything is timed. */
export interface Turns {
  /** Waits until the other process has stopped too, and this one may run. */
  begin(): void;
  /** Lets the other process run a part of its own round. */
  pause(): void;
  /** Waits until the other process has finished its round too. */
  end(): void;
}

let turns: Turns | undefined;

/** Without this, the functions below never wait. */
export function takeTurns(given: Turns): void {
  turns = given;
}

/** Runs one round. All timed work belongs in a round, and rounds do not nest. */
export function inTurn<Result>(round: () => Result): Result {
  turns?.begin();
  const result = round();
  turns?.end();
  return result;
}

export async function inTurnAsync(round: () => Promise<void>): Promise<void> {
  turns?.begin();
  await round();
  turns?.end();
}

/** Call inside a round, while no clock runs. */
export function pauseTurn(): void {
  turns?.pause();
}
