// Long work that can pause anywhere. It goes through numbered stages, each a loop over some items. A function that does
// a stage returns true once that is over, and at once if it was before, so `first() && second()` goes on where it was.

@shared
@unmanaged
export class Stages {
  /** All stages before this one are over. */
  stage: i32;
  /** How many items of the current stage are done. */
  doneCount: i32;
  /** How many more items this call may do. */
  workLeft: i32;

  @inline startAt(stage: i32): void {
    this.stage = stage;
    this.doneCount = 0;
  }

  /** How far this call may go in a stage of `count` items. */
  @inline sliceEnd(count: i32): i32 {
    return this.doneCount + min(count - this.doneCount, max(this.workLeft, 0));
  }

  /** Notes that the items up to `end` are done. Returns true if that is all `count` of them, which ends the stage. */
  endSlice(stage: i32, end: i32, count: i32): bool {
    this.workLeft -= end - this.doneCount;
    this.doneCount = end;
    if (end >= count) this.startAt(stage + 1);
    return end >= count;
  }
}
