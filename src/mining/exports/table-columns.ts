import { InputError } from '../../core/errors.js'
import { didYouMean } from '../../core/text.js'

/** The headers that each field goes by, best first, without case, spaces or punctuation. */
const HEADERS = {
  text: 'text messagetext messagebody plainbody bodytext body messagecontent content message commentbody comment utterance текстсообщения текст сообщение комментарий 消息内容 聊天内容 内容 消息',
  sender:
    'sendername authorname messageauthorname fromname sender author from username name speaker user authoremail senderemail email authorid senderid messageauthorid fromid userid отправитель автор авторсообщения имяавтора имяотправителя откого имя пользователь 发送者 发送人 发送方 发送人姓名 发送者昵称 发言人 昵称',
  role: 'role sendertype authortype messageauthortype senderrole authorrole usertype fromtype direction inbound incoming outbound outgoing isstaff isagent роль типотправителя типавтора рольавтора направление 角色 身份 发送者类型 发送方类型 发送人类型 发送者角色',
  time: 'messagecreatedat sentat sendtime senttime timestamp datetime createdat createdtime created createddate ts date датаивремя датавремя датаотправки датасоздания времяотправки дата 发送时间 消息时间 创建时间 日期',
  clock: 'time время 时间',
  conversation:
    'conversationid ticketid chatid threadid dialogid dialogueid sessionid caseid ticketnumber conversation ticket chat thread dialog idдиалога idчата idобращения idтикета номеробращения номерзаявки номердиалога номертикета noобращения noзаявки noдиалога noтикета idзаявки обращение заявка тикет диалог чат 会话id 会话编号 工单号 工单编号 工单id 对话id',
  id: 'messageid commentid msgid tweetid id idсообщения номерсообщения 消息id',
  reply: 'replytomessageid replytoid replyto inreplyto inresponsetotweetid parentid ответна',
  kind: 'messagetype parttype type типсообщения тип 消息类型',
  private:
    'private isprivate internal isinternal internalnote visibility внутренний внутреннее приватный скрытый видимость 是否内部 内部 可见性',
  public: 'public ispublic публичный 是否公开',
}

export type Field = keyof typeof HEADERS
export type Columns = Partial<Record<Field, string>>

const FIELDS = Object.keys(HEADERS) as Field[]

/** Also drops a note in brackets, as in "Created at (UTC)". «№» becomes "no". */
export const looseHeader = (header: string): string =>
  header
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?<=.)\([^()]*\)|[^\p{L}\p{N}]/gu, '')

export function isTextColumn(header: string, chosen: Columns): boolean {
  return (chosen.text ? [looseHeader(chosen.text)] : HEADERS.text.split(' ')).includes(looseHeader(header))
}

const PERSON_HEADER =
  /^(?:(?:requester|assignee|submitter|customer|contact|agent|operator)(?:name)?|(?:client|visitor|first|last|full)name|фио.*|имя(?:клиента|оператора)|клиент|контакт(?:ноелицо)?|оператор|менеджер|ответственный|исполнитель|(?:客户|客服|联系人)(?:姓名|名称|昵称)?|姓名)$/

/** A column that names people besides the sender, such as a ticket's requester. */
export const isPersonColumn = (header: string): boolean => PERSON_HEADER.test(looseHeader(header))

/** Reads `--column text=Body` options. */
export function parseColumns(pairs: readonly string[]): Columns {
  const entries = pairs.map((pair) => {
    const [, field = pair, header] = /^(\w+)=(.+)$/.exec(pair) ?? []
    if (header && FIELDS.includes(field as Field)) return [field, header]
    throw new InputError(`--column ${pair}: write <field>=<header>, where the field is one of ${FIELDS.join(', ')}.`)
  })
  return Object.fromEntries(entries)
}

export function findColumns(headers: string[], chosen: Columns, file: string): Columns {
  const byLooseName = new Map(headers.toReversed().map((header) => [looseHeader(header), header]))
  const columns: Columns = {}
  for (const [field, header] of Object.entries(chosen) as [Field, string][]) {
    columns[field] = headers.includes(header) ? header : byLooseName.get(looseHeader(header))
    if (!columns[field]) throw new InputError(`${file}: no column is named "${header}".${didYouMean(header, headers)}`)
  }
  const taken = Object.values(columns)
  for (const field of FIELDS) {
    const candidates = HEADERS[field].split(' ').map((name) => byLooseName.get(name))
    columns[field] ??= candidates.find((header) => header !== undefined && !taken.includes(header))
  }

  const need = (...fields: Field[]): void => {
    if (fields.some((field) => columns[field])) return
    const wanted = fields.filter((field) => field !== 'clock')
    throw new InputError(
      `${file}: found no ${wanted.join(' or ')} column among ${headers.slice(0, 40).join(', ')}. ` +
        `Name it with --column ${wanted[0]}=<header>.`,
    )
  }
  need('text')
  need('sender', 'role')
  need('conversation', 'time', 'clock')
  return columns
}
