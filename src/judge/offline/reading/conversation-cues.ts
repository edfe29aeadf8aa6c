import { phrases } from '../text/phrases.js'

/** Keeps the conversation polite, and neither answers nor asks. */
export const COURTESY = phrases(
  '(?:anything|something) else (?:i|we|that i|you (?:need|would|want))|(?:help|assist)~ … (?:anything|something) else|^(?:is there |need )?anything else\\??$',
  '(?:any|have) (?:other|more|further|additional) questions|have any questions|^any questions|(?:more|further|additional) (?:help|assistance)',
  '(?:does|did|do|was|is) (?:that|this|it) (?:help|helpful|answer|make sense|clear|solve|work for you)|hope (?:this|that|it)|(?:how|what else) (?:else )?(?:can|may) i (?:help|assist|do)',
  '(?:let (?:me|us) know|tell me) if (?:you (?:need|have|would|want|run)|there|anything|that|this|i can)|feel free to (?:ask|reach|contact|let)|do not hesitate|(?:happy|glad|here) to (?:help|assist)[.!]?$|you are welcome|have a (?:nice|great|good)|good luck|(?:best|kind) regards',
  '^you (?:asked|are asking) (?:about|whether|if)|^вы спрашиваете|let (?:me|us) know how (?:it|that) (?:goes|went|works)',
  '(?:чем|что)(?:-(?:то|нибудь|либо))? еще … (?:помочь|подсказать)|(?:помочь|подсказать) … еще|еще … (?:помочь|подсказать)|чем (?:я )?могу|^что-(?:то|нибудь) еще|могу ли я … помочь',
  '(?:остал|возникн|появ|будут|есть)~ … вопросы|вопросы (?:остал|возникн|появ)~|обращайтесь[.!]?$|рада? (?:был~ )?помочь|надеюсь|хорошего дня|удачи|всего доброго|с уважением|^(?:это )?помогло|(?:ответил~|удалось ответить) … вопрос|(?:нужна|понадобится) … помощь',
  '还有(?:什么|其他|别的).{0,6}(?:问题|疑问|需要|帮)|如果?您?还?有.{0,4}(?:问题|疑问).{0,8}(?:联系|告诉|咨询)|希望.{0,12}帮|随时(?:联系|告诉|咨询|提问)|有什么可以帮|^敬?请谅解|^祝您',
)

/** Greetings, thanks and apologies that open a sentence. What follows them may be a claim. */
export const OPENING = new RegExp(
  `^(?:(?:${[
    'hi|hello|hey|good (?:morning|afternoon|evening)|(?:great|good) question|(?:(?:i am )?sorry|i apologi[sz]e)(?: for(?: [a-z]{1,15}){1,3})?|unfortunately|got it|i see|i understand|no problem|no worries|ok|okay|well',
    'thanks?(?: you)?(?: for(?: [a-z]{1,15}){1,8})?|(?:short )?answer|verdict|in short',
    'здравствуйте|привет|добрый (?:день|вечер)|доброе утро|(?:спасибо|благодарю)(?: за(?: [а-я]{1,15}){1,8})?|нет проблем|без проблем|извините|простите|к сожалению|увы|понял|понятно|хорошо|(?:хороший|отличный) вопрос|ответ|вердикт',
    '您好|你好|谢谢|感谢您的.{2}|(?:很|非常)?抱歉|对不起|不好意思|很遗憾|好的|没问题',
  ].join('|')})(?: ?[,.!:。—–-]+ ?|$)){1,5}`,
)

/** Asks for something without a question mark. */
export const REQUEST = phrases(
  '(?:^|please |kindly |[,:] )(?:clarify|tell (?:me|us)|let (?:me|us) know|(?:send|show|give) (?:me|us))',
  '(?:^|please |kindly )(?:specify|confirm|describe|explain|indicate|state) (?:which|what|whether|where|when|how|if|who)',
  '(?:please|kindly) (?:specify|describe|provide|share)|^describe (?:your|the (?:problem|issue|error|steps))',
  '(?:^|please |kindly )(?:send|attach|share|paste|upload) … (?:screenshots?|photo|picture|error (?:text|message)|logs?)',
  '^(?:(?:which|what|where|when|how)(?: [a-z]{1,15}){0,4} )?(?:(?:are|do|did|have|would|could|can|were) you|is there)(?!.{0,300}[.!]$)',
  '^(?:could|can|would) you (?:please )?(?:give|tell|clarify|specify|send|share|provide|confirm|describe)',
  '(?:i|we) (?:would |will |first |also )?(?:need|have|would like) to (?:know|understand|clarify)|(?:i|we) (?:would |will )?need (?:a|the|your|some|more) … (?:screenshot|number|version|name|details|info~)|it would help to (?:know|see)|screenshot … would (?:help|be)',
  'уточни(?:те)?(?! (?:у|в) )|подскажи(?:те)?|скажи(?:те)?|пришли(?:те)?(?= скрин| фото| снимок|,)|пришлите|расскажите|опишите|поясните|назовите|сообщите(?:,| мне| нам| номер| верси~)',
  '(?:укажите|напишите),? (?:пожалуйста|как(?:ой|ая|ое|ие|ую|ого)|о как~|в как~)|(?:приложите|прикрепите|отправьте|покажите),? … (?:скрин~|снимок|фото~|текст ошибки)',
  '(?:мне|нам) (?:нужно|надо|необходимо|важно) (?:знать|понять|уточнить)|(?:нужно|прошу) (?:уточнить|прислать)|^нужен скрин~|(?:мне|нам) (?:нуж(?:ен|на|но|ны)|понадоб~|потребу~) … (?:номер~|верси~|скрин~|данные|информаци~|подробност~|детал~)',
  '请问|(?:请|麻烦|烦请|需要您|能否|可否|方便)您?(?:提供|告诉|告知|说明|描述|发送?|确认是)|吗$|^您.{0,20}(?:还是|哪|什么|多少)[^。!]{0,20}$',
)

/** After an answer this is politeness. In place of one, it asks what the customer wants. */
export const OFFER = phrases(
  '(?:would you like|do you want|do you need) (?:me to|(?:to (?:know|learn|hear) )?more|help|a hand)|^(?:shall|should|can|may) i (?:help|assist|explain|walk|show)|^want me to',
  '^хотите,? (?:я|чтобы я|узнать (?:больше|подробнее))|^(?:рассказать|объяснить|показать) подробнее|需要我',
)

/** A statement that only looks like a question. */
export const TELLING_QUESTION = phrases(
  '^did you know(?! wh| if| how)|^(?:а )?(?:знаете ли вы|вы знали|знали ли вы),? что',
)

/** The speaker's own question, asked in order to answer it. */
export const RHETORICAL = phrases(
  '^(?:so |and |but )?(?:why|how so|the (?:reason|result|catch|fix)|what next|guess what|sounds? [a-z]{1,12})\\?',
  '^(?:so |and |but )?(?:what does (?:this|that|it) mean(?! (?:to|in|by) you)|how does (?:it|this|that) work|why (?:does|is) (?:this|that|it)|how (?:do|can|should) (?:i|we)|how to|what to do|who would not|wondering|(?:want|need|looking) to)',
  '^(?:а |и |так )?(?:почему(?: так(?: происходит)?)?|зачем|что (?:это (?:значит|означает|дает)|делать|дальше)|в чем (?:причина|дело)|как (?:это )?(?:работает|[а-я]{2,15}ть(?: это)?))\\?',
  '^(?:为什么|怎么办)呢?\\?',
)
