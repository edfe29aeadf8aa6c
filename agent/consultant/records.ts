// The customer's data. A real agent would read it from the business system.

export const STOCK = [
  { sku: 'BLT-100', warehouse: 'main', free: 1200, reserved: 300 },
  { sku: 'BLT-100', warehouse: 'north', free: 80, reserved: 0 },
  { sku: 'DRL-220', warehouse: 'main', free: 14, reserved: 6 },
  { sku: 'DRL-220', warehouse: 'shop', free: 2, reserved: 1 },
  { sku: 'PNT-045', warehouse: 'north', free: 0, reserved: 25 },
  { sku: 'CBL-310', warehouse: 'main', free: 540, reserved: 60 },
  { sku: 'LMP-007', warehouse: 'shop', free: 33, reserved: 0 },
]

export const ORDERS = [
  { order: 'SO-1042', status: 'confirmed', total: 1840, paid: 0 },
  { order: 'SO-1057', status: 'shipped', total: 312, paid: 312 },
  { order: 'SO-1063', status: 'draft', total: 96, paid: 0 },
  { order: 'SO-1088', status: 'confirmed', total: 5200, paid: 2600 },
]

export const SERIALS = [
  { serial: 'SN48213', sku: 'DRL-220', location: 'main' },
  { serial: 'SN48377', sku: 'DRL-220', order: 'SO-1057', warrantyMonths: 24 },
  { serial: 'SN90114', sku: 'LMP-007', location: 'shop' },
]

export const PAYSLIPS = [
  { employee: 17, month: 3, gross: 3100, net: 2480 },
  { employee: 17, month: 4, gross: 3350, net: 2680 },
  { employee: 204, month: 5, gross: 2700, net: 2160 },
  { employee: 58, month: 12, gross: 4400, net: 3520 },
]
