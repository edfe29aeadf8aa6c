import { wordSet } from './phrases.js'

/** Words that say nothing of the subject. */
export const FUNCTION_WORDS = wordSet(`
  a an the this that these those it its they them their there here he him his she her i me my we us our you your
  am is are was were be been being do does did done have has had having will would shall should can could may might must
  of in on at to for from by with as into onto about over through via per within than up out
  and or but so if then because while when where which who whom whose what why how whether also too very just such
  some any each both either other own same however therefore thus additionally furthermore moreover overall
  please yes yeah ok okay well oh sure exactly actually really currently unfortunately etc
  и а но или либо да же ли бы вот ведь уже еще также тоже то это этот эта эти этого этой этом этих эту этим тот та те того
  в во на с со к ко по о об от до из у за для при про через над под между
  я мы вы ты он она оно они мне меня нам нас вам вас его ее их им ему ей них нем ней него
  мой моя мои наш наша наши ваш ваша ваше ваши вашей вашем вашего вашу свой свои свою своей себя
  что чтобы как когда где куда кто чем если потому поэтому так там тут здесь однако именно очень сейчас
  какой какая какое какие какого каком какую каких каким какому который которая которое которые которого которой которых
  быть был была было были будет будут есть является можно может могут можете могу нужно надо пожалуйста сожалению
  的 了 是 在 和 与 或 也 都 就 吗 呢 吧 啊 我 你 您 他 她 它 我们 你们 这 那 这个 那个 请 请问 可以 能 会 有 把 被 对 从 中 个
  什么 哪 哪个 怎么 如何 还是 但 但是 我的 你的 您的 是的 的是 为 于`)

/** Words with which a reply introduces or attributes what it says. */
export const FRAMING_WORDS = wordSet(`
  according based provided given information document documents documentation article articles context passage source
  knowledge base says states mentions mentioned found follow following follows steps example instance including like
  note summary short answer question true right course certainly absolutely indeed generally typically usually
  think believe recommend suggest need
  согласно данным информации документации статье статья статьи базе базы знаний сказано указано говорится источник
  следующие следующее следующим образом шаги например итак ответ вопрос конечно верно обычно рекомендую
  根据 文档 资料 例如 如下 步骤`)

/** Each denies its clause. */
export const NEGATORS = wordSet(`
  not no never none neither nor nothing nobody unable lacks prohibited forbidden prevents
  не нет ни нельзя никогда невозможно невозможен невозможна отсутствует отсутствуют запрещено запрещается
  不 没 没有 无 未 无法 不能 不会 不是 不可 不可以 不得 不要 禁止`)

/** Each denies the next word alone. */
export const EXCLUDERS = wordSet('without lack lacking non except excluding без кроме вместо')

/** Two words that deny the next. */
export const EXCLUDING_PAIRS = new Map(
  Object.entries({ rather: 'than', instead: 'of', fail: 'to', fails: 'to', failed: 'to' }),
)

/** Words that hold their own negation, and what they deny. */
export const NEGATED_WORDS =
  /^(?:(?:un|im|in|dis)(?=supported|available|possible|compatible|valid|correct|eligible|allowed)|не(?=доступ|совмест|обязат|верн)|[不没无未](?![同仅过论线来少久断错但管然]))(.+)/

/** A word that opens a new clause, and so ends the reach of a negation. */
export const CLAUSE_OPENERS = wordSet(`
  but however although though whereas while because unless if when until so which who instead
  но однако а хотя если когда поэтому зато 但 但是 不过 如果`)
