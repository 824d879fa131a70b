/** A rectangle of cells, with all four sides included. */
@unmanaged
@final
export class Area {
  left: i32;
  top: i32;
  right: i32;
  bottom: i32;

  @inline set(left: i32, top: i32, right: i32, bottom: i32): Area {
    this.left = left;
    this.top = top;
    this.right = right;
    this.bottom = bottom;
    return this;
  }

  @inline get width(): i32 {
    return this.right - this.left + 1;
  }

  @inline get height(): i32 {
    return this.bottom - this.top + 1;
  }

  /** Grows by `before` cells up and to the left and by `after` the other ways, within a grid of this size. */
  grow(before: i32, after: i32, width: i32, height: i32): Area {
    return this.set(
      max(this.left - before, 0),
      max(this.top - before, 0),
      min(this.right + after, width - 1),
      min(this.bottom + after, height - 1),
    );
  }
}

/** The area of an edit, good until the next call. */
export function editedArea(x: i32, y: i32, width: i32, height: i32): Area {
  return changetype<Area>(memory.data(offsetof<Area>())).set(x, y, x + width - 1, y + height - 1);
}
