// Directions are numbered clockwise from east, as in the kernel. A mask has a bit for each.

/** Directions from 0 to one less than this lead to cells with greater ids. Adding it gives the opposite direction. */
export const HALF_TURN = 4;

export const hasDirection = (mask: number, direction: number): boolean => ((mask >> direction) & 1) === 1;
