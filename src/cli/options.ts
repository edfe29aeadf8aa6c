import { Option } from 'commander'
import { DEFAULT_REPORTS_DIR } from '../runs/layout.js'

/** Gives the command's options a `reportsDir`. */
export function reportsDirOption(): Option {
  return new Option('--reports-dir <dir>', "the plugin's reportsDir").default(DEFAULT_REPORTS_DIR)
}
