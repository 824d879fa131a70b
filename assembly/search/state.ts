// The 12-byte record that a search keeps for each state: a node, or a node and how it was entered.
//
//   0  gCost     f32   the best known cost, rounded toward zero
//   4  parentId  i32
//   8  status    u8    0 unvisited, 1 open, 2 closed
//   9  flags     u8    see below
//  10  residue   u16   the next 16 bits of gCost's mantissa
//
// With the residue, sums of 1 and float32 √2 are exact up to 2^17, so equally cheap grid paths tie and A* can
// follow one of them instead of expanding them all.

@shared export const STATE_BYTES = 12;
export const NO_PARENT: i32 = -1;

// Bits of `State.marks`, the word at offset 8.
export const OPEN: u32 = 1;
export const CLOSED: u32 = 2;
export const TARGET: u32 = 1 << 8;
/** The first of three flags that a search space may use. Like `TARGET`, they last for the whole search. */
export const SPACE_FLAG: u32 = 1 << 9;
/** Where four more bits start that a space may use. They are cleared whenever the state's cost changes. */
export const SPACE_TAG_SHIFT: u32 = 12;

@inline export function spaceTagOf(marks: u32): u32 {
  return (marks >>> SPACE_TAG_SHIFT) & 15;
}

const LASTING_FLAGS: u32 = 0x0f00;
/** The upper half of the residue. The lower half depends on the order of a sum's terms, so comparisons leave it out. */
const COMPARED_RESIDUE: u32 = 0xff000000;
/** The float64 mantissa bits that float32 lacks. */
const EXTRA_BITS: u64 = (1 << 29) - 1;
const RESIDUE_SHIFT: u64 = 13;

@unmanaged
@final
export class State {
  gCost: f32;
  parentId: i32;
  marks: u32;

  /** The cost with its residue. */
  @inline get cost(): f64 {
    return this.costWith(this.marks);
  }

  @inline costWith(marks: u32): f64 {
    return reinterpret<f64>(reinterpret<u64>(<f64>this.gCost) | ((<u64>(marks >>> 16)) << RESIDUE_SHIFT));
  }

  @inline get comparedCost(): f64 {
    return this.costWith(this.marks & COMPARED_RESIDUE);
  }

  /** Records a cheaper path to this state. A cost beyond float32 saturates, and the facade refuses the result. */
  @inline open(parentId: i32, cost: f64, marks: u32): void {
    const most = reinterpret<u64>(<f64>f32.MAX_VALUE);
    const bits = select<u64>(reinterpret<u64>(cost), most, reinterpret<u64>(cost) < most);
    this.gCost = <f32>reinterpret<f64>(bits & ~EXTRA_BITS);
    this.parentId = parentId;
    this.marks = (marks & LASTING_FLAGS) | OPEN | ((<u32>(bits >>> RESIDUE_SHIFT)) << 16);
  }

  @inline reset(): void {
    store<u64>(changetype<usize>(this), 0xffffffff_7f800000); // NO_PARENT and Infinity at once
    this.marks = 0;
  }
}

@inline export function stateAt(states: usize, index: i32): State {
  return changetype<State>(states + <usize>index * STATE_BYTES);
}
