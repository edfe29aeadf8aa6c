import { normalise } from '../../judge/offline/text/normalise.js'
import { phrases } from '../../judge/offline/text/phrases.js'
import { keysOf } from '../../judge/offline/text/terms.js'

/** What a message's own words say about its place in a conversation. */
export interface Cues {
  greets: boolean
  asks: boolean
  /** Opens the way a response does: "ok", "thanks", "try". */
  responds: boolean
  thanks: boolean
  /** The stems of its content words. */
  terms: Set<string>
  /** Whom it may address, by `addressKey`: its @handles, and a word that opens it before a comma or colon. */
  addresses: string[]
}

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

export function readCues(text: string): Cues {
  const start = text.slice(0, READ_LENGTH)
  const said = start.replace(/@\w+[,:]? ?/g, '')
  const plain = normalise(said)
  return {
    greets: GREETING.test(plain),
    asks: /[?？](?!\w)/.test(text),
    responds: RESPONSE.test(plain),
    thanks: THANKS.test(plain),
    terms: keysOf(said),
    addresses: (start.match(/(?<!\w)@\w+|^[\p{L}\d_]+(?=[,:，：])/gu) ?? []).map(addressKey),
  }
}
