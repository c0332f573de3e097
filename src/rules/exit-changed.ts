import { stderrOf } from '../compare/preview.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'exit-changed'> = {
  id: 'exit-changed',
  severity: 'fail',
  waivedBy: 'rule',
  onRun({ contract, candidate }) {
    if (candidate.exit === contract.exit) return [];
    return [
      {
        message: `The exit code is ${candidate.exit}, not ${contract.exit}.`,
        next: 'Fix the command. If the new code is intended, set `exit` and declare it in a migration.',
        ...stderrOf(candidate),
        promise: 'exit',
        retires: ['exit'],
        found: candidate.exit,
      },
    ];
  },
};
