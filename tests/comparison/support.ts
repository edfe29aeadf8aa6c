/** An area's run with one metric, `quality`. A row is a score, or fields of the result with `score` among them. */
export function areaRun(rows, plan = {}) {
  const { name = 'rag' } = plan
  const results = rows.map((row, index) => {
    const { score, ...fields } = typeof row === 'object' ? row : { score: row }
    const outcome = typeof score === 'number' ? { status: 'scored', value: score } : { status: score, reason: '' }
    const scores = score === undefined ? {} : { quality: outcome }
    return {
      area: name,
      id: `c${index}`,
      repeat: 0,
      fingerprint: 'f',
      status: 'graded',
      latencyMs: 1,
      scores,
      ...fields,
    }
  })
  const size = { cases: rows.length, units: rows.length, repeats: 1 }
  return { plan: { name, file: 'a.eval.ts', thresholds: { quality: 0.5 }, ...size, ...plan }, results }
}

/** `units` scores, of which the first `misses` are 0. */
export const missing = (misses, units) => Array.from({ length: units }, (_, index) => Number(index >= misses))
