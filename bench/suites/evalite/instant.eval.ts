import { evalite } from 'evalite'
import { instantAgent, readCases } from '../shared/support.js'

evalite('instant', {
  data: readCases(),
  task: instantAgent,
  scorers: [{ name: 'exact', scorer: ({ output, expected }) => (output === expected ? 1 : 0) }],
})
