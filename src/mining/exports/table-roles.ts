import { parseFlag } from '../../datasets/values.js'
import type { Role } from './chat.js'
import { looseHeader } from './table-columns.js'

const STAFF =
  /^(?:agent|admin|operator|support|supportagent|staff|manager|teammate|employee|assistant|out|outgoing|outbound|агент|оператор|менеджер|сотрудник|специалист|поддержка|исходящ..|客服|坐席|人工客服)$/
const CUSTOMER =
  /^(?:customer|client|user|enduser|visitor|lead|contact|guest|requester|in|incoming|inbound|клиент|пользователь|посетитель|покупатель|гость|входящ..|客户|用户|访客|顾客|买家)$/
const AUTOMATIC = /^(?:bot|agentbot|chatbot|system|trigger|automation|бот|робот|система|机器人|系统)$/

/** The meaning of each value of a role column. One that is not understood is left out. */
export function readRoles(header: string, values: readonly string[]): Map<string, Role | 'automatic'> {
  const words = values.map(looseHeader)
  // Some helpdesks call their own agents users, and customers contacts.
  const usersAreStaff = words.includes('contact') && !words.some((word) => STAFF.test(word))
  const roleOf = (word: string): Role | 'automatic' | undefined => {
    if (STAFF.test(word) || (word === 'user' && usersAreStaff)) return 'staff'
    if (CUSTOMER.test(word)) return 'customer'
    return AUTOMATIC.test(word) ? 'automatic' : undefined
  }
  // A yes-or-no column, such as "inbound" or "is_agent", names the role in its header.
  const flagged = roleOf(looseHeader(header).replace(/^is/, ''))
  const roles = new Map<string, Role | 'automatic'>()
  for (const value of values) {
    const flag = flagged && parseFlag(value)
    const role = flag === undefined ? roleOf(looseHeader(value)) : flag === (flagged === 'staff') ? 'staff' : 'customer'
    if (role) roles.set(value, role)
  }
  return roles
}
