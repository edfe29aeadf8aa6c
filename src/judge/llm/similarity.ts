import { mean, unique } from '../../core/collections.js'
import { JudgeError } from '../../core/errors.js'
import type { Embedder } from './embedder.js'
import { readable } from './tagged-data.js'

/** Support questions that ask different things. Their cosine is about 0.15 for some models and 0.8 for others. */
const UNLIKE_QUESTIONS = [
  'Which version of the program do you use?',
  'Could you send a screenshot of the error?',
  'What is the number of the invoice?',
  'Who approves discounts in your company?',
]
/** Two questions are the same from this far along the way from unlike questions to identical ones. */
const SAME_QUESTION_SHARE = 0.55

/** Cosines by one embedding model, and the cosine from which that model calls two questions the same. */
export class Similarity {
  /** Known once `between` has resolved. Until then nothing counts as the same. */
  cutoff = 1
  readonly #embedder: Embedder
  #needsCutoff: boolean

  constructor(embedder: Embedder, needsCutoff: boolean) {
    this.#embedder = embedder
    this.#needsCutoff = needsCutoff
  }

  async between(left: string[], right: string[]): Promise<number[][]> {
    const [rows, columns] = [left.map(readable), right.map(readable)]
    const probes = this.#needsCutoff ? UNLIKE_QUESTIONS : []
    const texts = unique([...rows, ...columns, ...probes]).filter((text) => text.trim() !== '')
    const embedded = await this.#embedder.embed(texts)
    const vectors = new Map(texts.map((text, index) => [text, embedded[index]]))
    const compare = (a: string, b: string): number => cosine(vectors.get(a), vectors.get(b))

    if (this.#needsCutoff) {
      const unlike = Math.max(0, mean(probes.flatMap((a, index) => probes.slice(0, index).map((b) => compare(a, b)))))
      this.cutoff = unlike + (1 - unlike) * SAME_QUESTION_SHARE
      this.#needsCutoff = false
    }
    return rows.map((row) => columns.map((column) => compare(row, column)))
  }
}

/** A blank text has no vector and is like nothing. */
function cosine(a: Float32Array | undefined, b: Float32Array | undefined): number {
  if (!a || !b) return 0
  if (a.length !== b.length) {
    throw new JudgeError(
      'Two embeddings differ in length. If the model has changed under the same name, delete the cache.',
    )
  }
  let [ab, aa, bb] = [0, 0, 0]
  a.forEach((x, index) => {
    const y = b[index] ?? 0
    ab += x * y
    aa += x * x
    bb += y * y
  })
  return ab === 0 ? 0 : Math.max(-1, Math.min(1, ab / Math.sqrt(aa * bb)))
}
