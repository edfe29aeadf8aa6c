/** `compute`, called once for each text. The rules meet the same prompt, words and articles in every case. */
export function remembered<Result>(compute: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>()
  return (text) => {
    if (!results.has(text)) results.set(text, compute(text))
    return results.get(text) as Result
  }
}
