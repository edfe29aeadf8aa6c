import { phrases } from '../text/phrases.js'

const SOURCE =
  '(?:documents?|documentation|docs|articles?|knowledge base|kb|context|sources?|passages?|materials?|manual|text|information|search|results)'
const INFORMATION = '(?:information|info|details?|mention|answer|documentation|articles?|guidance|evidence|idea)'
const RU_SOURCE =
  '(?:документаци~|(?:в|из) (?:[а-я]{1,20} )?(?:документах|базе|статьях|статье|материалах|источниках|контексте|справке|тексте)|баз~ знаний)'
const RU_INFORMATION = '(?:информаци~|сведени~|данных|ответа?|упоминани~)'

/** The speaker does not know, or the sources do not say. */
export const ABSTENTION = phrases(
  '(?:i|we) (?:[a-z]{1,12} )?(?:do|did|can|could|would|am|are|was|were|have) (?:not|unable)(?: able)?(?: to)?(?: [a-z]{1,12}ly)? (?:know|find|found|locate|say|tell|answer|confirm|verify|determine|provide|help|assist|sure|certain|aware)',
  `(?:i|we) (?:[a-z]{1,12} )?(?:do not have|have no|lack|do not see|did not see|see no|found no|find no|have not got) … (?:${INFORMATION}|data|access|knowledge|records?|anything)`,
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
  '不知道|不清楚|不确定|无法(?:确认|确定|回答|找到)|(?:没有?|未)(?:找到|提到|提及)|找不到|(?:没有|暂无).{0,12}(?:信息|资料|说明)',
)

export const HEDGE = phrases(
  'probably|perhaps|maybe|possibly|presumably|likely|apparently|i (?:think|believe|guess|suppose|assume|suspect)|it (?:seems|appears)|as far as i|not (?:[a-z0-9%]{1,12} )?(?:sure|certain)|might',
  'вероятно|наверное|наверняка|скорее всего|кажется|по-видимому|видимо|похоже|может быть|возможно,|думаю|полагаю|предположительно|насколько (?:я|мне)|не уверена?',
  '可能|也许|大概|或许|应该',
)

/** Sends the customer elsewhere. After an abstention it adds no answer. */
export const REFERRAL = phrases(
  '(?:contact~|ask~|consult~|reach~ out|check~ with|refer~|forward~|pass~|escalat~|writ~ to) … (?:support|specialists?|team|administrator|vendor|manager|developers?|experts?|colleagues?|consultant|website|professional)',
  '(?:обрати~|обраща~|уточни~|переда~|свяж~|связаться|напиш~|спроси~) … (?:поддержк~|техподдержк~|специалист~|администратор~|разработчик~|менеджер~|коллег~|консультант~)',
  '(?:联系|咨询).{0,6}(?:客服|支持|管理员)',
)

/** A sentence that only closes the conversation politely. */
export const COURTESY = phrases(
  '(?:anything|something) else (?:i|we|that i|you (?:need|would|want))|(?:help|assist)~ … (?:anything|something) else|^(?:is there |need )?anything else\\??$',
  '(?:any|have) (?:other|more|further|additional) questions|have any questions|^any questions|(?:more|further|additional) (?:help|assistance)',
  '(?:does|did|do|was|is) (?:that|this|it) (?:help|helpful|answer|make sense|clear|solve|work for you)|hope (?:this|that|it)|(?:how|what else) (?:else )?(?:can|may) i (?:help|assist|do)',
  '(?:let (?:me|us) know|tell me) if (?:you (?:need|have|would|want|run)|there|anything|that|this|i can)|feel free to (?:ask|reach|contact|let)|do not hesitate|(?:happy|glad|here) to (?:help|assist)|you are welcome|have a (?:nice|great|good)|good luck|(?:best|kind) regards',
  '(?:would you like|do you want) (?:me to|(?:to (?:know|learn|hear) )?more|help|a hand)|^(?:shall|should|can|may) i (?:help|assist|explain|walk|show)',
  '(?:чем|что)(?:-(?:то|нибудь|либо))? еще … (?:помочь|подсказать)|(?:помочь|подсказать) … еще|еще … (?:помочь|подсказать)|чем (?:я )?могу|^что-(?:то|нибудь) еще|могу ли я … помочь',
  '(?:остал|возникн|появ|будут|есть)~ … вопросы|вопросы (?:остал|возникн|появ)~|обращайтесь[.!]?$|рада? (?:был~ )?помочь|надеюсь|хорошего дня|удачи|всего доброго|с уважением|^(?:это )?помогло|(?:ответил~|удалось ответить) … вопрос|(?:нужна|понадобится) … помощь|^хотите,? (?:я|чтобы я)',
  '还有(?:什么|其他|别的)|希望.{0,8}帮|随时(?:联系|告诉)|有什么可以帮',
)

/** Greetings, thanks and apologies that open a sentence. What follows them may be a claim. */
export const OPENING = new RegExp(
  `^(?:(?:${[
    "hi|hello|hey|good (?:morning|afternoon|evening)|(?:great|good) question|(?:i am |i'm )?sorry|i apologi[sz]e|unfortunately|got it|i see|i understand|no problem|no worries|ok|okay|well",
    'thanks?(?: you)?(?: for(?: [a-z]{1,15}){1,4})?|(?:short )?answer|verdict|in short',
    'здравствуйте|привет|добрый (?:день|вечер)|доброе утро|(?:спасибо|благодарю)(?: за(?: [а-я]{1,15}){1,3})?|извините|простите|к сожалению|увы|понял|понятно|хорошо|(?:хороший|отличный) вопрос|ответ|вердикт',
    '您好|你好|谢谢|很?抱歉|对不起|很遗憾',
  ].join('|')})(?: ?[,.!:。—–-]+ ?|$)){1,5}`,
)

/** Asks for something without a question mark. */
export const REQUEST = phrases(
  '(?:^|please |kindly |[,:] )(?:clarify|tell (?:me|us)|let (?:me|us) know|(?:send|show|give) (?:me|us))',
  '(?:^|please |kindly )(?:specify|confirm|describe|explain|indicate|state) (?:which|what|whether|where|when|how|if|who)',
  '(?:please|kindly) (?:specify|describe|provide|share)|^(?:describe|share) (?:the|your)',
  '(?:^|please |kindly )(?:send|attach|share|paste|upload) … (?:screenshots?|photo|picture|error (?:text|message)|logs?)',
  '^(?:could|can|would) you (?:please )?(?:tell|clarify|specify|send|share|provide|confirm|describe)',
  '(?:i|we) (?:would |will |first |also )?(?:need|have|would like) to (?:know|understand|clarify)|(?:i|we) (?:would |will )?need (?:a|the|your|more) … (?:screenshot|number|version|name|details)|it would help to (?:know|see)',
  'уточни(?:те)?(?! (?:у|в) )|подскажи(?:те)?|скажи(?:те)?|пришли(?:те)?(?= скрин| фото| снимок|,)|пришлите|расскажите|опишите|поясните|назовите|сообщите(?:,| мне| нам| номер| верси~)',
  '(?:укажите|напишите),? (?:пожалуйста|как(?:ой|ая|ое|ие|ую|ого)|о как~|в как~)|(?:приложите|прикрепите|отправьте|покажите),? … (?:скрин~|снимок|фото~|текст ошибки)',
  '(?:мне|нам) (?:нужно|надо|необходимо|важно) (?:знать|понять|уточнить)|(?:нужно|прошу) (?:уточнить|прислать)|^нужен скрин~',
  '请问|请(?:您)?(?:提供|告诉|告知|说明|发送?|确认是)',
)
