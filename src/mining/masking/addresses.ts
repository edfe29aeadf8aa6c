import { applyRules, type Find, type Rule } from './find.js'

// Not \p{L}: Chinese runs straight into an address, with no space.
const LETTER = String.raw`\p{sc=Latin}\p{sc=Cyrillic}`
const MAILBOX = String.raw`[${LETTER}\d._%+\-]`

const RULES: Rule[] = [
  {
    kind: 'email',
    pattern: new RegExp(
      String.raw`(?<!${MAILBOX})${MAILBOX}+ ?@(?:[${LETTER}\d\-]{1,63}\.){1,8}[${LETTER}]{2,24}`,
      'gu',
    ),
    // With a space before the @, "ask @anna.then" is a handle.
    accepts: (value) => !value.includes(' @') || /\.(?:com|ru|org|net|cn)$/i.test(value),
  },
  // A slash marks a package scope, such as @types/node.
  { kind: 'handle', pattern: /(?<![\w@])@[a-z]\w{2,63}(?![\w/])/gi },
  { kind: 'handle', pattern: /\b(?:t\.me|telegram\.me|wa\.me|vk\.com|linkedin\.com\/in)\/([\w+.-]{2,63}\w)/gi },
  { kind: 'handle', pattern: /\bwxid_\w+/gi },
  {
    kind: 'handle',
    pattern: /(?:微信号[是为:\s]{0,3}|(?:微信|\b(?:wechat|skype|vx))(?: id)?(?:是|:) ?)([a-z][\w.-]{4,31})/gi,
  },
  { kind: 'handle', pattern: /\bqq号?[是为:\s]{0,3}(\d{5,11})/gi },
  {
    kind: 'secret',
    // A few words may say what it opens: "password for the shop is", «пароль от базы».
    pattern:
      /(?:password|passwd|\bpwd|пароль|密码)(?: (?:for|to|of|от|для|к|на)(?: \p{L}{1,20}){1,3}?)?(?: is|是|为)?\s{0,2}[:=-]?\s{0,2}((?<![a-zа-яё](?=[a-zа-яё]))(?=[!-~а-яё]{0,63}\d)[!-~а-яё]{6,64})/giu,
    // Not a link, a version, or a product such as «1С:Склад».
    accepts: (value) => !/:\/\/|^\d+(?:\.\d+){2,}\W?$|[:-]\p{sc=Cyrillic}/u.test(value),
  },
  { kind: 'secret', pattern: /(?<![\w-])eyJ[\w-]{10,4096}\.[\w-]{10,8192}\.[\w-]{0,2048}/g },
  { kind: 'secret', pattern: /\b(?:[sr]k[-_](?=[\w-]{0,40}\d)[\w-]{20,}|\d{8,10}:AA[\w-]{33})/g },
]

/** E-mail addresses, handles, and the passwords and keys that customers paste beside them. */
export function findAddresses(text: string): Find[] {
  return applyRules(RULES, text)
}
