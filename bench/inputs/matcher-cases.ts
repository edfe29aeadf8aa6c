import type { Reply } from '../../src/core/agent.js'
import { list } from './cases.js'
import { type Writer, writer } from './text.js'

/** A reply of `length` sentences, calls or sources, and the matcher's argument, which it partly meets. */
type MakeCase = (write: Writer, length: number) => { reply: Partial<Reply>; argument: unknown }

function partlyShared(length: number, item: (index: number) => string): [string[], string[]] {
  const items = list(length + Math.ceil(length / 4), item)
  return [items.slice(0, length), items.slice(-length)]
}

const prose =
  (argument: (expected: string[]) => unknown, opening = ''): MakeCase =>
  (write, length) => {
    const [said, expected] = partlyShared(length, write.statement)
    return { reply: { text: opening + said.join(' ') }, argument: argument(expected) }
  }

const url = (index: number): string => `https://docs.site${index}.example/articles/${index}`

export const MATCHER_CASES: Record<string, MakeCase> = {
  toBeFaithfulTo: prose((expected) => expected),
  toMatchReference: prose((expected) => expected.join(' ')),
  toBeRelevantTo: prose((expected) => expected[0]),
  toCallTools: (_, length) => {
    const call = (index: number) => ({ name: `tool_${index % 3}`, args: { sku: `A-${index}`, count: index } })
    return {
      reply: { text: 'Done.', toolCalls: list(length, call) },
      argument: list(length, (at) => call(length - at)),
    }
  },
  toHaveClarifiedCategory: prose(() => ['technical_environment'], 'Which browser do you use? '),
  toAskQuestions: (write, length) => {
    const [asked, expected] = partlyShared(length, write.question)
    return { reply: { text: asked.join(' ') }, argument: expected }
  },
  toReturnVerdict: prose(() => 'no', 'No, that is not supported. '),
  toHaveDate: prose(() => '2026-03-02', 'It is due on 2 March 2026. '),
  toHaveAtMostWords: prose((expected) => expected.length * 20),
  toCoverPoints: prose((expected) => expected),
  toSatisfyRubric: prose(() => 'The reply says how long things are kept.'),
  toRetrieve: (_, length) => {
    const [found, expected] = partlyShared(length, url)
    return { reply: { text: found.join('\n') }, argument: expected }
  },
  toCiteDomains: (write, length) => ({
    reply: { text: list(length, (index) => `${write.statement()} [${index}](${url(index)})`).join('\n') },
    argument: list(length, (index) => `site${2 * index}.example`),
  }),
}

export function matcherCases(makeCase: MakeCase, count: number, length: number): object[] {
  return list(count, (index) => {
    const write = writer(index)
    const { reply, argument } = makeCase(write, length)
    return { id: `case-${index}`, input: write.question(), reply, expected: { argument } }
  })
}
