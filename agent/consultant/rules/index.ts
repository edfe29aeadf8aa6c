import { type BaseMessage, type ToolCall, ToolMessage } from '@langchain/core/messages'
import { remembered } from '../../shared/remembered.js'
import { keywords, languageOf, stem, words } from '../../shared/text.js'
import { answer, isYesOrNo } from './answer.js'
import { type Instructions, readInstructions } from './instructions.js'
import { describeRecords, lookups } from './lookups.js'

const SMALL_TALK = {
  Thanks: /\b(thanks?|bye)\b|спасибо|благодар|до свидания/i,
  Greeting: /\b(hello|hi|morning|afternoon)\b|здравствуйте|привет|добрый/i,
}
const SMALL_TALK_KEYWORDS = 4

const instructionsIn = remembered((prompt) => ({
  English: readInstructions(prompt, 'English'),
  Russian: readInstructions(prompt, 'Russian'),
}))

/** The consultant's next turn. Like a model, it sees only the prompt, the conversation and the tools' results. */
export function consult(messages: BaseMessage[]): string | ToolCall[] {
  const request = messages.findLast(({ type }) => type === 'human')?.text ?? ''
  const instructions = instructionsIn(messages[0]?.text ?? '')[languageOf(request)]
  const calls = lookups(request)

  const results = messages.filter(ToolMessage.isInstance).map(({ text }) => text)
  if (results.length > 0) {
    return calls.length > 0 ? describeRecords(request, results) : answer(request, results.join('\n\n'), instructions)
  }
  if (calls.length > 0) return calls
  return (
    smallTalk(request, instructions) ||
    clarify(request, instructions) || [{ name: 'search_articles', args: { query: request } }]
  )
}

function smallTalk(request: string, { phrases }: Instructions): string | undefined {
  if (request.includes('?') || keywords(request).length > SMALL_TALK_KEYWORDS) return undefined
  const kind = Object.entries(SMALL_TALK).find(([, pattern]) => pattern.test(request))?.[0]
  return kind && phrases[kind]
}

function clarify(request: string, { gaps, maxQuestions }: Instructions): string {
  if (isYesOrNo(request)) return ''
  const said = stems(request)
  const isSaid = (phrase: string): boolean => said.includes(stems(phrase))
  const questions = gaps.flatMap(({ signs, knownIf, question }) => {
    const sign = signs.find(isSaid)
    return sign && !knownIf.some(isSaid) ? [question.replace('{sign}', sign)] : []
  })
  return questions.slice(0, maxQuestions).join(' ')
}

/** Padded with spaces, so that a phrase matches whole words only. */
const stems = remembered((text) => ` ${words(text).map(stem).join(' ')} `)
