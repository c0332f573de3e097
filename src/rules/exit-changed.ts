import { documentOf } from '../compare/decode.js';
import { evidenceOf, stderrOf } from '../compare/preview.js';
import { exitFor } from '../model/contract.js';
import type { Violation } from '../model/draft.js';
import { isErrorResult } from '../model/mcp.js';
import type { CaseRuns } from './shared/comparison.js';
import type { Rule } from './shared/rule.js';

const CHANGED = 'Fix the command. If the new code is intended, accept it with `contract accept`.';
const NOT_RUNNING =
  'It printed nothing on stdout. Check that it is built and that its dependencies are installed. If it works by hand, ' +
  'it may need a variable: its HOME is empty, so a version manager such as rustup needs `passEnv: [HOME]`, and then `contract accept` for that edit.';

export const rule: Rule<'exit-changed'> = {
  id: 'exit-changed',
  severity: 'fail',
  waivedBy: 'rule',
  isPinned: true,
  // Only the finding about a request quotes the answer that it gave before.
  replacesOutput: ({ before }) => before !== undefined,
  onRun(run) {
    const { contract, workload, candidate } = run;
    if (contract.protocol) return errorChanged(run);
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

/** A request has no exit code. Whether its answer is an error stands for one. */
function errorChanged({ contract, base, candidate }: CaseRuns): Violation[] {
  // The text of an error is not in the format that `decode` gives a result's.
  const reading = { ...contract, decode: {} };
  const [before, after] = [base, candidate].map((capture) => documentOf(capture, reading)?.json?.exact);
  if (before === undefined || after === undefined || isErrorResult(before) === isErrorResult(after)) return [];
  return [
    {
      message: `The request ${isErrorResult(after) ? 'now gives an' : 'no longer gives its'} error.`,
      next: 'Fix the server, or accept the change with `contract accept`.',
      ...evidenceOf(before, after),
      promise: contract.call ? 'call' : 'request',
      found: Number(isErrorResult(after)),
    },
  ];
}
