import { applyRules, type Find, type Rule } from './find.js'
import { ROLE_WORDS } from './name-lists.js'

// Not \p{L}: Chinese runs straight into an address, with no space.
const LETTER = String.raw`\p{sc=Latin}\p{sc=Cyrillic}`
const MAILBOX = String.raw`[${LETTER}\d._%+\-]`
/** A few words may say what it opens: "password for the shop is", «пароль от базы». */
const PASSWORD = String.raw`(?:password|passwd|\bpwd|пароль|密码)(?: (?:for|to|of|от|для|к|на)(?: \p{L}{1,20}){1,3}?)?`

const RULES: Rule[] = [
  {
    kind: 'email',
    pattern: new RegExp(
      String.raw`(?<!${MAILBOX})${MAILBOX}+(?: ?@|%40)(?:[${LETTER}\d\-]{1,63}\.){1,8}[${LETTER}]{2,24}`,
      'gu',
    ),
    // With a space before the @, "ask @anna.then" is a handle. And logo@2x.png is a file.
    accepts: (value) => (value.includes(' @') ? /\.(?:com|ru|org|net|cn)$/i.test(value) : !/@\dx\.\w+$/.test(value)),
  },
  // A slash marks a package scope, such as @types/node.
  { kind: 'handle', pattern: /(?<![\w@])@[a-z]\w{2,63}(?![\w/])/gi },
  {
    kind: 'handle',
    pattern: /\b(?:t\.me|telegram\.me|wa\.me|(?:vk|facebook|instagram)\.com|linkedin\.com\/in)\/([\w+.-]{2,63}\w)/gi,
  },
  { kind: 'handle', pattern: /\bwxid_\w+/gi },
  {
    kind: 'handle',
    pattern:
      /(?:(?:微信号?|账号|用户名|(?<![а-яё])(?:логин|ник|мой (?:тг|телеграм|скайп)))[是为:\s-]{0,3}|\b(?:wechat|skype|vx|telegram|username|login)(?: id)?(?:是|:) ?)([a-z][\w.-]{2,31}\w)(?![\w@])/gi,
    accepts: isLogin,
  },
  { kind: 'handle', pattern: /\b[a-z]:\\Users\\(?!Public|Default|All )([^\\\s]{2,32})/gi },
  { kind: 'handle', pattern: /(?:\bqq|扣扣)号?[是为:\s]{0,3}(\d{5,11})/gi },
  {
    kind: 'secret',
    pattern: new RegExp(
      String.raw`(?:${PASSWORD}|\bpass(?=:)|/ ?pass\b)(?: is|是|为)?\s{0,2}[:=-]?\s{0,2}((?<![a-zа-яё](?=[a-zа-яё]))(?=[!-~а-яё]{0,63}\d)(?:[!-~а-яё]{6,64}|\d{4,5}\b))`,
      'giu',
    ),
    // Not a link, a version, or a product such as «1С:Склад».
    accepts: (value) => !/:\/\/|^\d+(?:\.\d+){2,}\W?$|[:-]\p{sc=Cyrillic}/u.test(value),
  },
  {
    // With no digit, a password is known by standing alone after a colon.
    kind: 'secret',
    pattern: new RegExp(String.raw`${PASSWORD} ?[:=] ?(?!\[)([!-~а-яё]{4,64})(?= *$)`, 'gimu'),
    accepts: (value) => !/:\/\/|^(?:не|invalid|incorrect|wrong|required|expired|\*+$)/i.test(value),
  },
  {
    kind: 'secret',
    pattern: /(?:\bcv[vc]2?|\bpin|пин-?код|код из (?:смс|sms)|验证码)(?: is)?[是为:\s-]{0,3}(\d{3,8})\b/gi,
  },
  {
    kind: 'secret',
    pattern:
      /(?:\bbearer |(?:token|api[_ -]?key|secret|токен)["']?\s?[:= ]\s?["']?)((?=[\w.~+/-]{0,64}\d)[\w.~+/-]{20,})/gi,
  },
  // The password in a connection string.
  { kind: 'secret', pattern: /:\/\/[^\s:/@]{1,64}:([^\s/@]{1,128})(?=@)/g },
  { kind: 'secret', pattern: /(?<![\w-])eyJ[\w-]{10,4096}\.[\w-]{10,8192}\.[\w-]{0,2048}/g },
  {
    kind: 'secret',
    pattern: /\b(?:[sr]k[-_](?=[\w-]{0,40}\d)[\w-]{20,}|gh[opsu]_\w{30,}|AKIA[A-Z\d]{16}|\d{8,10}:AA[\w-]{33})/g,
  },
]

/** Not a product («логин Google»), a role, or the start of a sentence ("login: failed"). */
function isLogin(value: string, before: string): boolean {
  if (/[._\d]/.test(value) || /微信号|微信[是:]|wechat|skype|vx/i.test(before)) return true
  const isWord = ROLE_WORDS.has(value) || /^(?:root|token|e-?mail)$/.test(value)
  return value === value.toLowerCase() && !isWord && !/(?:login|telegram|username): ?$/i.test(before)
}

/** E-mail addresses, handles, and the passwords and keys that customers paste beside them. */
export function findAddresses(text: string): Find[] {
  return applyRules(RULES, text)
}
