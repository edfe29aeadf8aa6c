export type { Price } from './core/settings.js'
export type { PluginOptions } from './plugin/options.js'
export { evalbound } from './plugin/plugin.js'
