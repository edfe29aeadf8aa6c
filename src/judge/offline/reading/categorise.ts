import type { Categories } from '../../../core/categories.js'
import { phrases } from '../text/phrases.js'
import { countShared } from '../text/similarities.js'
import { keysOf } from '../text/terms.js'
import type { Utterance } from './utterances.js'

/** How questions of each default category are put. A `strong` cue all but settles it; a `weak` one breaks ties. */
const CUES: Record<string, { strong: RegExp; weak: RegExp }> = {
  visual_context: {
    strong: phrases(
      'screen ?shots?|screen (?:recording|capture)|(?:photo|picture|image) of|on (?:the|your) screen|what … (?:you see|displayed|shown|look like)|error (?:text|message)|(?:text|wording) of the (?:error|message)',
      'скрин~|снимок|на экране|фото~|что … (?:видите|отобража~|написано|показыва~)|как выглядит|текст~ (?:ошибки|сообщения)|截图|屏幕',
    ),
    weak: phrases('screen|see|message|window|shows?|экран~|видите|сообщени~|окн~'),
  },
  technical_environment: {
    strong: phrases(
      'browsers?|(?:thin|thick|web|desktop|mobile)[ -](?:client|app)|(?:which|what) (?:[a-z]{1,12} ){0,2}(?:version|release|build|device|platform|os)|operating system|windows|linux|macos|android|ios|chrome|firefox|safari',
      'браузер~|(?:тонк|толст|веб|мобильн)~[ -](?:клиент|приложени)~|верси~|релиз~|платформ~|операционн~|устройств~|浏览器|客户端|版本|操作系统',
    ),
    weak: phrases('version|device|phone|computer|desktop|server|cloud|app|телефон~|компьютер~|сервер~|облак~'),
  },
  terminology: {
    strong: phrases(
      'mean by|by ["«“\'][^ ]{1,30}|when you say|(?:which|what) (?:sense|meaning|kind of|type of)|the (?:word|term)|you call',
      'под (?:словом|термином|["«“][^ ]{1,30})|(?:понимаете|подразумева~|называете)|что … в виду|в каком (?:смысле|значении)|термин~|是指|指的是|什么意思',
    ),
    weak: phrases('you mean … or|meaning|referring to … or|в виду:? … или|значени~'),
  },
  true_goal: {
    strong: phrases(
      'achieve|accomplish|goal|purpose|objective|in the end|ultimately|(?:end|final) result|why do you (?:need|want)|trying to (?:do|get|solve)|need (?:it|this|that) for|what (?:problem|result|outcome)|what … for\\?',
      'цел[ьиюе]~|зачем|для чего|добиться|достичь|в итоге|в конечном|как~ (?:задач|результат)~|目的|目标|为了什么|想实现',
    ),
    weak: phrases('why|want to|result|plan to|хотите|результат~|задач~'),
  },
  data_source: {
    strong: phrases(
      'where … (?:come|comes|came|coming|get|got|take|taken|took)|(?:comes?|came|coming|taken|imported|loaded|pulled) from|sources?|from (?:which|what|where)|(?:which|what) report',
      'откуда|источник~|из как(?:ого|ой|их)|в каком отчете|где … (?:взяли|берете|смотрите)|来源|来自|从哪',
    ),
    weak: phrases('data|figures?|import~|manually|file|report|данны~|цифр~|загру[жз]~|вручную|файл~|отчет~'),
  },
  process_state: {
    strong: phrases(
      'status|stage|(?:which|what) (?:step|point|state)|how far|already|yet|been (?:posted|approved|shipped|closed|paid|completed|saved)|still (?:a draft|open)',
      'статус~|этап~|стади~|шаге?|состояни~|уже|проведен[аоы]?|状态|哪一步|阶段|已经',
    ),
    weak: phrases('steps?|draft|posted|approved|shipped|closed|before|after|черновик~|закрыт~|отгружен~|после'),
  },
  configuration: {
    strong: phrases(
      'settings?|configur~|enabled|disabled|(?:turned|switched) o(?:n|ff)|permissions?|rights|roles?|modules?',
      'настро~|включен~|выключен~|отключен~|прав(?:а|ами|ах)?|рол[ьи]|модул~|опци~|конфигураци~|设置|配置|权限|启用|模块',
    ),
    weak: phrases('options?|access|set up|active|checkbox|доступ~|флаж~|галочк~|подключен~'),
  },
  business_logic: {
    strong: phrases(
      'rules?|polic(?:y|ies)|(?:how|when) (?:do|does|should) (?:you|your|the|it) … (?:calculat|handl|allocat|decid|approv|valu|pay|split|account)~|how (?:is|are|should) … (?:calculated|allocated|handled|paid|valued)|business process|formula|fifo|your (?:company|business)',
      'правил(?:о|а|у|ам|ах)?|политик~|регламент~|принято|как … (?:рассчитыва|начисля|распределя|учитыва|счита|списыва|устроен)~|по как~ (?:принцип|схем|формул|метод)~|бизнес-процесс~|фифо|в вашей (?:компании|организации)|规则|政策|如何计算',
    ),
    weak: phrases('should|usually|normally|method|procedure|conditions?|должн~|должен|обычно|метод~|порядок|услови~'),
  },
  object_identification: {
    strong: phrases(
      '(?:which|what) (?:(?:exact|specific|particular|sales|purchase|production) )?(?:document|order|item|product|invoice|employee|customer|warehouse|supplier|person|record|account|batch|one)s?|(?:number|id|name|code|sku) of|(?:document|order|invoice|item|serial|employee|product) (?:number|id|name|code)',
      'как~ (?:именно |конкретно )?(?:документ|заказ|товар|сотрудник|склад|контрагент|счет|накладн|позици|парти|поставщик)~|номер~|артикул~|наименовани~|фио|фамили~|о ком|哪个|哪张|哪位|编号|单号',
    ),
    weak: phrases('which|who|whose|number|name|sku|как~ (?:именно|конкретно)|о как~|кто|кого|названи~'),
  },
}

const STRONG = 3
const WEAK = 1
/** A user's own category has no cues, so each word of its name and description counts for nearly a strong one. */
const DESCRIBED = { own: 2.5, default: 0.5 }

/** Returns a function from a question to the category that fits it best, if any does. */
export function categoriser(categories: Categories): (question: Utterance) => string | undefined {
  const profiles = Object.entries(categories).map(([name, description]) => ({
    name,
    keys: keysOf(`${name} ${description}`),
    cues: Object.hasOwn(CUES, name) ? CUES[name] : undefined,
  }))
  return ({ text, plain: question }) => {
    const asked = keysOf(text)
    let best: { name?: string; score: number } = { score: 0 }
    for (const { name, keys, cues } of profiles) {
      const described = countShared(asked, keys) * (cues ? DESCRIBED.default : DESCRIBED.own)
      const score = described + (cues?.strong.test(question) ? STRONG : 0) + (cues?.weak.test(question) ? WEAK : 0)
      if (score > best.score) best = { name, score }
    }
    return best.name
  }
}
