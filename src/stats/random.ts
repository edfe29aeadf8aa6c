/** Uniform on [0, 1). */
export type Random = () => number

/** The same seed gives the same stream on every machine: a Weyl sequence through MurmurHash3's finaliser. */
export function seededRandom(seed: number): Random {
  // Mixed first, so that nearby seeds, and seeds above 2^32 such as timestamps, give unrelated streams.
  let state = mix(mix(seed) + Math.floor(seed / 2 ** 32))
  return () => {
    state = (state + 0x9e3779b9) | 0
    return (mix(state) >>> 0) / 2 ** 32
  }
}

/** A copy in uniformly random order (Fisher–Yates). */
export function shuffled<Item>(items: Iterable<Item>, random: Random): Item[] {
  const order = [...items]
  for (let last = order.length - 1; last > 0; last--) {
    const pick = Math.floor(random() * (last + 1))
    const picked = order[pick] as Item
    order[pick] = order[last] as Item
    order[last] = picked
  }
  return order
}

function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b)
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35)
  return bits ^ (bits >>> 16)
}
