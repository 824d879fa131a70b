/** The share by which two costs may differ and still be equal. */
const COST_TOLERANCE = 1e-6;

/**
 * A copy of one node's record in a search. The kernel keeps these records in node order, 12 bytes each, little-endian:
 *
 * | offset | field                                   |
 * | ------ | --------------------------------------- |
 * | 0      | `gCost`, f32                            |
 * | 4      | `parentId`, i32                         |
 * | 8      | `status`, u8                            |
 * | 9      | three bytes that the kernel may use     |
 */
export class SearchState {
  static readonly NO_PARENT = -1;
  static readonly STATUS_UNVISITED = 0;
  static readonly STATUS_OPEN = 1;
  static readonly STATUS_CLOSED = 2;

  /** The best cost known from the source; `Infinity` until the node is reached. */
  gCost: number;
  /** The node before this one on that path; `NO_PARENT` for a source and for a node not yet reached. */
  parentId: number;
  /** `STATUS_UNVISITED`, then `STATUS_OPEN`, then `STATUS_CLOSED`. A closed node is never expanded again. */
  status: number;

  constructor(gCost: number, parentId: number, status: number) {
    this.gCost = gCost;
    this.parentId = parentId;
    this.status = status;
  }

  /** The record that every node has before a search starts. */
  static createDefault(): SearchState {
    return new SearchState(Infinity, SearchState.NO_PARENT, SearchState.STATUS_UNVISITED);
  }

  /** The search has not reached the node. */
  isUnvisited(): boolean {
    return this.status === SearchState.STATUS_UNVISITED;
  }

  /** The node is reached, and waits to be expanded. */
  isOpen(): boolean {
    return this.status === SearchState.STATUS_OPEN;
  }

  /** The node has been expanded. */
  isClosed(): boolean {
    return this.status === SearchState.STATUS_CLOSED;
  }

  /** Compares `gCost` to 1 part in 10^6, and the other fields exactly. */
  equals(other: unknown): boolean {
    return (
      other instanceof SearchState &&
      this.parentId === other.parentId &&
      this.status === other.status &&
      areClose(this.gCost, other.gCost)
    );
  }

  /** A 32-bit integer that is the same for equal records. It leaves out `gCost`, in which equal records may differ. */
  hashCode(): number {
    return (Math.imul(this.parentId, 31) + this.status) | 0;
  }

  /** The three fields, with the status by name. */
  toString(): string {
    const status = ["unvisited", "open", "closed"][this.status] ?? this.status;
    return `SearchState(gCost: ${this.gCost}, parentId: ${this.parentId}, status: ${status})`;
  }
}

function areClose(a: number, b: number): boolean {
  if (a === b) return true;
  const gap = Math.abs(a - b);
  return gap < Infinity && gap <= COST_TOLERANCE * Math.max(Math.abs(a), Math.abs(b));
}
