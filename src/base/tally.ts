/** How often each of some numbers occurs. Its keys are those that occur at all. */
export class Tally extends Map<number, number> {
  add(key: number, change: number): void {
    const count = (this.get(key) ?? 0) + change;
    if (count > 0) this.set(key, count);
    else this.delete(key);
  }
}
