/** Counts by label, such as skipped messages by reason. */
export class Tally extends Map<string, number> {
  add(reason: string, count = 1): void {
    if (count > 0) this.set(reason, (this.get(reason) ?? 0) + count)
  }
}
