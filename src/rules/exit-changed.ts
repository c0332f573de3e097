import { stderrOf } from '../compare/preview.js';
import { exitFor } from '../model/contract.js';
import type { Rule } from './shared/rule.js';

const CHANGED = 'Fix the command. If the new code is intended, accept it with `contract accept`.';
const NOT_RUNNING =
  'It printed nothing on stdout. Check that it is built and that its dependencies are installed. If it works by hand, ' +
  'it may need a variable: its HOME is empty, so a version manager such as rustup needs `passEnv: [HOME]`.';

export const rule: Rule<'exit-changed'> = {
  id: 'exit-changed',
  severity: 'fail',
  waivedBy: 'rule',
  isPinned: true,
  onRun({ contract, workload, candidate }) {
    const expected = exitFor(contract, workload);
    if (candidate.exit === expected) return [];
    return [
      {
        message: `The exit code is ${candidate.exit}, not ${expected}.`,
        next: candidate.exit !== 0 && candidate.stdout.trim() === '' ? NOT_RUNNING : CHANGED,
        ...stderrOf(candidate),
        promise: 'exit',
        retires: ['exit'],
        found: candidate.exit,
      },
    ];
  },
};
