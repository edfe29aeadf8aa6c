const MAX_TEXT_LENGTH = 1000

export const MAX_CACHED_WORDS = 50_000

/** `compute`, keeping up to `capacity` results for short texts. Callers share a result, so they must not change it. */
export function remembered<Result>(capacity: number, compute: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>()
  return (text) => {
    if (text.length > MAX_TEXT_LENGTH) return compute(text)
    let result = results.get(text)
    if (result === undefined) {
      if (results.size >= capacity) results.clear()
      result = compute(text)
      results.set(text, result)
    }
    return result
  }
}
