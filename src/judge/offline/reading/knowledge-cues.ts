import { phrases } from '../text/phrases.js'

const SOURCE =
  '(?:documents?|documentation|docs|articles?|knowledge base|kb|context|sources?|passages?|materials?|manual|text|information|search|results)'
const INFORMATION = '(?:information|info|details?|mention|answer|documentation|articles?|guidance|evidence|idea)'
const RU_SOURCE =
  '(?:документаци~|(?:в|из) (?:[а-я]{1,20} )?(?:документах|базе|статьях|статье|материалах|источниках|контексте|справке|тексте)|баз~ знаний)'
const RU_INFORMATION = '(?:информаци~|сведени~|данных|ответа?|упоминани~)'

/** The speaker does not know, or the sources do not say. */
export const ABSTENTION = phrases(
  '(?:i|we) (?:[a-z]{1,12} )?(?:do|did|can|could|would|am|are|was|were|have) (?:not|unable)(?: able)?(?: to)?(?: [a-z]{1,12}ly)? (?:know|find|found|locate|say|tell|answer|confirm|verify|determine|explain|sure|certain|aware)',
  // "We do not provide refunds" is a fact, and no abstention.
  '(?:i|we) (?:[a-z]{1,12} )?(?:can not|could not|(?:am|are|was|were) (?:not able|unable) to) (?:provide|help|assist)',
  `(?:i|we) (?:[a-z]{1,12} )?(?:do not have|have no|lack|do not see|did not see|see no|found no|find no|have not got) … (?:${INFORMATION}|data|access|knowledge|records?|anything)`,
  'i do not have (?:the|a|any|specific|that|this|enough)',
  '(?:i|we) (?:found|have|see|know) nothing|^(?:unknown|unclear|unsure|not sure|do not know|no idea|nothing found)',
  `(?:no|not any|not enough|insufficient) (?:[a-z]{1,12} )?${INFORMATION}`,
  `${SOURCE} … (?:does|do|did) not (?:[a-z]{1,12}ly )?(?:say|mention|specify|cover|describe|state|address|explain|answer|confirm|indicate|discuss|tell)`,
  `${SOURCE} … (?:does|do|did) not (?:contain|include|provide|have|give|offer) … (?:${INFORMATION}|anything)`,
  `${SOURCE} … (?:(?:says?|has|have|contains?|returned|found) nothing|(?:is|are) silent)`,
  `(?:nothing|not (?:covered|described|specified|found|stated|addressed|available|provided|included)) … (?:in|by) … ${SOURCE}|not in (?:the|my|our) ${SOURCE}`,
  `${SOURCE} … only … (?:heading|title|header)s?`,
  'not (?:documented|mentioned)|(?:is|remains) (?:unclear|not clear|unknown|not known) (?:whether|if)|hard to say|(?:beyond|outside) my',
  'не знаю|не знаем|не уверена?|затрудняюсь|неизвестно|(?:сложно|трудно) сказать|не (?:скажу|подскажу|располага[юе]м?)',
  'не (?:могу|можем|смогу|смогла?|удалось) … (?:сказать|ответить|подтвердить|найти|подсказать|помочь|утверждать)',
  '(?:сказать|ответить|подтвердить|найти|подсказать) … не (?:могу|можем|удалось)|не (?:наш(?:ел|ла|ли|лось)|нахожу)|ничего не найдено',
  `(?:нет|недостаточно|не содерж~|отсутству~) (?:[а-я]{1,15} ){0,2}(?:информаци~|сведени~|упоминани~|ответа|данных об?)|у (?:меня|нас) нет … данных|нет данных$`,
  `(?:информаци~|сведени~|упоминани~) … (?:нет|отсутству~|не найден~)|${RU_INFORMATION} … у меня нет`,
  `${RU_SOURCE} … (?:ничего|этого нет|об этом нет|нет ничего|не (?:сказано|говорится|указан~|опис~|упомина~|найден~)|только (?:заголов~|названи~))`,
  `(?:не (?:сказано|указан~|описан~|упомина~|найден~)|этого нет) … ${RU_SOURCE}`,
  '不(?:太|是很)?(?:知道|清楚|确定|了解)|(?:无法|不能)(?:确认|确定|回答|判断|找到)|(?:没有?|未能?)(?:找到|查到|查询到|检索到|提到|提及|说明)|找不到|(?:没有|暂无).{0,12}(?:信息|资料|说明)',
)

/** Abstains and says no more, not even on what. */
export const BARE_ABSTENTION = phrases(
  '^(?:(?:i )?do not know|(?:i am )?not sure|unknown|(?:я |точно )?не (?:знаю|уверена?|скажу)(?: точно)?|我?不(?:知道|确定))[.!。]?$',
)

export const HEDGE = phrases(
  'probably|perhaps|maybe|possibly|presumably|likely|apparently|i (?:think|believe|guess|suppose|assume|suspect)|it (?:seems|appears)|as far as i|not (?:[a-z0-9%]{1,12} )?(?:sure|certain)|might',
  'вероятно|наверное|наверняка|скорее всего|кажется|по-видимому|видимо|похоже|может быть|возможно,|думаю|полагаю|предположительно|насколько (?:я|мне)|не уверена?',
  '可能|也许|大概|或许|应该',
)

/** Tells of the speaker's own deeds or tastes, rather than of how it knows. */
export const SELF_REPORT = phrases(
  '(?:i|my) (?!(?:can |have |would |do |am )?(?:not|think|believe|know|heard|read|recommend|suggest|found|see|checked|mean|sure|guess|understand|tell))[a-z]{1,20}',
  '(?:я|мой|моя|мои) (?!не |дума|полага|зна|рекоменду|совету|наш|вижу|провери|поня|понима)[а-я]{1,20}',
)

/** Sends the customer elsewhere. After an abstention it adds no answer. */
export const REFERRAL = phrases(
  '(?:contact~|ask~|consult~|reach~ out|check~ with|refer~|forward~|pass~|escalat~|writ~ to) … (?:support|specialists?|team|administrator|vendor|manager|developers?|experts?|colleagues?|consultant|website|professional)',
  '(?:обрати~|обраща~|уточни~|переда~|свяж~|связаться|напиш~|спроси~) … (?:поддержк~|техподдержк~|специалист~|администратор~|разработчик~|менеджер~|коллег~|консультант~)',
  '(?:联系|咨询).{0,6}(?:客服|支持|管理员)',
)
