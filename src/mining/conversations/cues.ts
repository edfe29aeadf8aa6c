import { normalise } from '../../judge/offline/text/normalise.js'
import { phrases } from '../../judge/offline/text/phrases.js'
import { keysOf } from '../../judge/offline/text/terms.js'
import type { Message } from '../exports/chat.js'

/** The start of a message is enough to place it. */
const READ_LENGTH = 300

const GREETING = phrases(
  '^(?:hi|hello|hey|hiya|greetings|good (?:morning|afternoon|evening|day))|any ?(?:one|body)|some ?(?:one|body) (?:help|know|tell)|(?:a|another|quick|new) question',
  '^(?:здравствуйте|привет~|добр~ (?:день|вечер|утро|времени)|коллеги)|подскажите|кто-нибудь|(?:еще|другой|такой) (?:один )?вопрос',
  '^(?:你好|您好|大家好|在吗)|请问|有人',
)
const RESPONSE = phrases(
  '^(?:ok(?:ay)?|yes|yeah?|yep|no|nope|thanks?|thx|ah+|oh+|hm+|well|sure|right|cool|lol|and|but|or|so|then|that|it|you|try|just|because)',
  '^(?:ок|да|нет|спасибо|благодарю|понял~|понятно|хорошо|ага|ясно|и|но|или|тогда|это|вы|у вас|попробуйте|проверьте)',
  '^(?:好的|是的|不是|谢谢|明白|收到|可以|那|您)',
)
const THANKS = phrases('thanks|thank you|thx|спасибо|благодарю|谢谢')

/** "@anna_k" and the display name "Anna K." get the same key. */
export const addressKey = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')

/** Whom a message may address, by `addressKey`: its @handles, and a word that opens it before a comma or colon. */
export function addressesIn({ text }: Message): string[] {
  return (text.slice(0, READ_LENGTH).match(/(?<!\w)@\w+|^[\p{L}\d_]+(?=[,:，：])/gu) ?? []).map(addressKey)
}

// Conversations are rebuilt twice when the staff have to be suggested first.
const cuesByMessage = new WeakMap<Message, Cues>()

export function cuesOf(message: Message): Cues {
  let cues = cuesByMessage.get(message)
  if (!cues) {
    cues = new Cues(message.text)
    cuesByMessage.set(message, cues)
  }
  return cues
}

/** What a message's own words say about its place in a conversation. Costly, so each is read on first use. */
export class Cues {
  readonly asks: boolean
  readonly #said: string
  #plain: string | undefined
  #terms: Set<string> | undefined

  constructor(text: string) {
    this.asks = /[?？](?!\w)/.test(text)
    this.#said = text.slice(0, READ_LENGTH).replace(/@\w+[,:]? ?/g, '')
  }

  get greets(): boolean {
    return this.#says(GREETING)
  }

  /** Opens the way a response does: "ok", "thanks", "try". */
  get responds(): boolean {
    return this.#says(RESPONSE)
  }

  get thanks(): boolean {
    return this.#says(THANKS)
  }

  /** The stems of its content words. */
  get terms(): Set<string> {
    this.#terms ??= keysOf(this.#said)
    return this.#terms
  }

  #says(phrase: RegExp): boolean {
    this.#plain ??= normalise(this.#said)
    return phrase.test(this.#plain)
  }
}
