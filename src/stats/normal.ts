import { edgeOf } from './search.js'

/** The standard normal distribution function, with a small relative error far into the lower tail. */
export function normalCdf(z: number): number {
  if (z > 0) return 1 - normalCdf(-z)
  const density = Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI)
  if (z > -3) {
    let series = 0
    for (let term = z, odd = 3; Math.abs(term) > 1e-17; term *= (z * z) / odd, odd += 2) series += term
    return 0.5 + density * series
  }
  // Laplace's continued fraction for the Mills ratio.
  let fraction = -z
  for (let depth = 60; depth > 0; depth--) fraction = -z + depth / fraction
  return density / fraction
}

export function normalQuantile(probability: number): number {
  return edgeOf((z) => normalCdf(z) <= probability, -10, 10)
}
