// A directed edge is an edge with a direction of travel, in one word: twice the edge's id, plus 1 if it is backward.

@inline export function directedEdge(edge: i32, backward: bool): i32 {
  return (edge << 1) | (<i32>backward);
}

@inline export function edgeOf(directed: i32): i32 {
  return directed >> 1;
}

/** Whether it is travelled from its `to` end. */
@inline export function isBackward(directed: i32): bool {
  return <bool>(directed & 1);
}

@inline export function reversedIf(directed: i32, reversed: bool): i32 {
  return directed ^ (<i32>reversed);
}
