import type { Categories } from '../../core/categories.js'
import { OPENING } from '../../judge/offline/reading/conversation-cues.js'
import { readReply } from '../../judge/offline/reading/read-reply.js'
import { normalise } from '../../judge/offline/text/normalise.js'
import { phrases } from '../../judge/offline/text/phrases.js'
import { keysOf } from '../../judge/offline/text/terms.js'
import type { Conversation } from '../conversations/rebuild.js'
import type { Message } from '../exports/chat.js'
import { MARK } from '../masking/find.js'
import type { Tally } from '../tally.js'
import { type Exchange, type Finding, type Question, textOf } from './finding.js'

const FEATURE_QUESTION = phrases(
  '(?:is (?:it|that|this)|would it be) (?:at all |even )?possible|is there (?:an?|any|some) (?:[a-z]{1,12} )?(?:way|option|feature|setting|integration|support|api)',
  '(?:do|does|will) … (?:support|offer|integrate|allow)|(?:do you|does (?:it|the [a-z]{1,12})) have|^can (?:i|we|it)(?! (?:ask|get help|pm|dm))|(?:is|are) … supported',
  '(?:можно|есть|возможн[аоы]?|уме[ею]т|мо(?:жет|гу|жем)|поддержива~|предусмотрен~|существует|доступ(?:ен|н~)|реализован~) ли|есть (?:[а-я]{1,12} ){0,3}(?:возможность|функци~|интеграци~)|^(?:а )?можно(?! (?:вопрос|спросить))',
  '(?:支持|可以|能|有).{1,30}吗|是否(?:支持|可以|能|有)|能不能|可不可以|有没有|能否|支不支持',
)
const BARE_GREETING = phrases(
  '^(?:hi|hello|hey|good (?:morning|afternoon|evening)|здравствуйте|привет|добр~ (?:день|вечер|утро)|[你您]好)(?:,? \\[name\\])?[ .,!。]*$',
)
const HOLD = phrases(
  '(?:one|a) (?:moment|minute|sec(?:ond)?)[.,!]|let me (?:check|look|see)|(?:will|going to) (?:check|look|get back)|looking into|hold on',
  'минут(?:у|ку|очку)[.,!]|секунд(?:у|очку)|(?:сейчас|скоро) (?:посмотр|провер|уточн|гля)~|(?:уточню|посмотрю|проверю|передал~|передам)|稍等|我查一下',
)

/** Fewer content words than this make a greeting or an aside. */
const FEWEST_TERMS = 2
const FEWEST_ANSWER_TERMS = 4
const BRIEF_LENGTH = 60

/** Candidates by keywords and punctuation, for when there is no model. */
export function rulePass(conversations: Conversation[], categories: Categories, skipped: Tally): Finding[] {
  return conversations.flatMap((conversation) => {
    const findings: Finding[] = []
    let hasBegun = false
    for (const exchange of exchangesOf(conversation)) {
      const request = textOf(exchange.request)
      const isFeatureQuestion = request.split('\n').some((line) => FEATURE_QUESTION.test(withoutGreeting(line)))
      // A later request leans on what went before, so it makes a poor input.
      const isLater = hasBegun
      if ((isLater && !isFeatureQuestion) || !exchange.request.some(hasTopic)) continue
      hasBegun = true
      const answer = textOf(exchange.response)
      const { questions, verdict } = readReply({ answer, categories, question: request })
      const categorised = questions.filter((asked): asked is Question => asked.category !== undefined)

      if (isFeatureQuestion && verdict) findings.push({ ...exchange, area: 'no-feature', verdict })
      else if (isLater) continue
      else if (categorised.length > 0) findings.push({ ...exchange, area: 'clarifying', questions: categorised })
      else if (questions.length > 0) skipped.add('with questions that fit no category')
      else if (/[?？]/.test(request) && keysOf(answer).size >= FEWEST_ANSWER_TERMS) {
        findings.push({ ...exchange, area: 'clarifying', questions: [] })
      }
    }
    return findings
  })
}

const withoutGreeting = (line: string): string => normalise(line).replace(OPENING, '')

/** Each run of one customer's messages, with the staff's run that follows it. */
function exchangesOf(conversation: Conversation): Exchange[] {
  const exchanges: Exchange[] = []
  for (const message of conversation.messages) {
    if (saysNothing(message)) continue
    const last = exchanges.at(-1)
    if (message.role === 'staff') last?.response.push(message)
    else if (!last || last.response.length > 0) exchanges.push({ conversation, request: [message], response: [] })
    else if (last.request[0]?.sender === message.sender) last.request.push(message)
  }
  return exchanges.filter(({ response }) => response.length > 0)
}

/** A bare greeting, or the staff's "one moment". */
function saysNothing({ role, text }: Message): boolean {
  if (text.length >= BRIEF_LENGTH) return false
  const plain = normalise(text)
  return BARE_GREETING.test(plain) || (role === 'staff' && !/[?？]|не знаю/i.test(text) && HOLD.test(plain))
}

const hasTopic = ({ text }: Message): boolean => keysOf(withoutGreeting(text.replace(MARK, ''))).size >= FEWEST_TERMS
