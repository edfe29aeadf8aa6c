const CONTRACTIONS: Record<string, string> = { m: 'am', re: 'are', ve: 'have', ll: 'will', d: 'would' }

/** One spelling for what reads the same, without markup, emoji or citation marks. Letter case is kept. */
export function plainText(text: string): string {
  const plain = withoutEmoji(text.normalize('NFKC'))
    .replace(/[\p{Cf}*`]|\u0301|(?<![\p{L}\d])_|_(?![\p{L}\d])|\[\^?\d{1,3}(?:[,–-] ?\d{1,3}){0,9}\]/gu, '')
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .replaceAll('−', '-')
    .trim()
  return /['’‘ʼ]|cannot/i.test(plain) ? withoutContractions(plain) : plain
}

/** A cross that fills a cell or follows a colon says no. */
function withoutEmoji(text: string): string {
  if (!/[©®\u2190-\u2bff\ud83c-\ud83e]/.test(text)) return text
  return text
    .replace(/(?<=[:|—] ?)[❌✗✘](?= ?(?:\||$))/g, ' no')
    .replace(/\p{Extended_Pictographic}|\p{Emoji_Modifier}|\ufe0f/gu, ' ')
}

function withoutContractions(text: string): string {
  return text
    .replace(/[’‘ʼ]/g, "'")
    .replace(/\bcan(?:not| ?'t| n't)\b/gi, 'can not')
    .replace(/\bwo ?n't\b/gi, 'will not')
    .replace(/ ?n ?'t\b/gi, ' not')
    .replace(/\b(it|that|there|here|what) ?'s\b/gi, '$1 is')
    .replace(/(?<=[a-z]) ?'(m|re|ve|ll|d)\b/gi, (_, ending: string) => ` ${CONTRACTIONS[ending.toLowerCase()]}`)
    .replace(/(?<=[a-z]) ?'s\b/gi, '')
}

/** The form that phrase patterns are written for. */
export function normalise(text: string): string {
  return plainText(text).toLowerCase().replaceAll('ё', 'е')
}
