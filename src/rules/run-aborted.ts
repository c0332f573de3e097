import { stderrOf } from '../compare/preview.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'run-aborted'> = {
  id: 'run-aborted',
  severity: 'fail',
  waivedBy: 'rule',
  isBlocking: true,
  onAbort: (candidate) => [
    {
      message: candidate.stoppedBy
        ? `This step was ${candidate.aborted}.`
        : `The run was aborted: ${candidate.aborted}.`,
      next: candidate.stoppedBy
        ? `Repair ${candidate.stoppedBy} first.`
        : 'Run the command by hand to see why. If it only needs more time, raise `timeout`.',
      ...stderrOf(candidate),
    },
  ],
};
