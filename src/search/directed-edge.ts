// A directed edge, as the kernel packs it: twice the edge's id, plus 1 if it is travelled from its `to` end.

export const directedEdge = (edge: number, backward: boolean): number => 2 * edge + Number(backward);
export const edgeOf = (directed: number): number => directed >> 1;
export const isBackward = (directed: number): boolean => (directed & 1) === 1;
