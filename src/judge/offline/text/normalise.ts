const CONTRACTIONS: Record<string, string> = { m: 'am', re: 'are', ve: 'have', ll: 'will', d: 'would' }

/** One spelling for what reads the same, without markup or citation marks. Letter case is kept. */
export function plainText(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[\p{Cf}*`]|\u0301/gu, '')
    .replace(/\[\^?\d{1,3}(?:[,–-] ?\d{1,3}){0,9}\]/g, '')
    .replace(/\s+/g, ' ')
    .replace(/[’‘ʼ]/g, "'")
    .replace(/\bcan(?:not| ?'t| n't)\b/gi, 'can not')
    .replace(/\bwo ?n't\b/gi, 'will not')
    .replace(/ ?n ?'t\b/gi, ' not')
    .replace(/\b(it|that|there|here|what) ?'s\b/gi, '$1 is')
    .replace(/(?<=[a-z]) ?'(m|re|ve|ll|d)\b/gi, (_, ending: string) => ` ${CONTRACTIONS[ending.toLowerCase()]}`)
    .replace(/(?<=[a-z]) ?'s\b/gi, '')
    .trim()
}

/** The form that phrase patterns are written for. */
export function normalise(text: string): string {
  return plainText(text).toLowerCase().replaceAll('ё', 'е')
}
