import { decode, documentOf } from '../compare/decode.js';
import { stderrOf } from '../compare/preview.js';
import { formatOf, isStructured } from '../formats/document.js';
import type { Broken } from '../formats/format.js';
import { mayBeSilent } from '../model/contract.js';
import type { Violation } from '../model/draft.js';
import { clip, formatNumber } from '../model/wording.js';
import type { CaseRuns } from './shared/comparison.js';
import type { Rule } from './shared/rule.js';

/** The smallest pipe buffer in use; the others are multiples of it. */
const PIPE_BUFFER = 4096;

export const rule: Rule<'format-broken'> = {
  id: 'format-broken',
  severity: 'fail',
  waivedBy: 'rule',
  isBlocking: true,
  onRun,
};

function onRun({ contract, workload, base, candidate }: CaseRuns): Violation[] {
  const { title } = formatOf(contract);
  const isBlank = candidate.stdout.trim() === '';
  if (isBlank && !base?.stdout.trim() && mayBeSilent(contract, workload)) return [];
  // Printing nothing is valid text, but not in place of something.
  const decoded = isBlank && base?.stdout.trim() ? { broken: 'it is empty' } : decode(candidate, contract);
  if (!('broken' in decoded)) return [];
  const { broken, excerpt, location }: Broken = decoded;
  if (location) {
    const next = 'Restore the format of that string, or change its entry under `decode` and run `contract accept`.';
    return [
      { location, message: `T${broken.slice(1)}.`, next, after: excerpt, promise: 'decode', retires: ['decode'] },
    ];
  }
  if (isBlank && candidate.name && base?.stdout.trim())
    return [
      {
        message: `${candidate.name} is now empty.`,
        next: 'Restore what it said, or accept the loss with `contract accept`.',
        before: clip(base.stdout.trim(), 1000),
        promise: 'format',
        retires: ['format'],
      },
    ];
  const bytes = Buffer.byteLength(candidate.raw ?? candidate.stdout);
  let next = candidate.name
    ? `Write ${title} to ${candidate.name}, in UTF-8.`
    : `Print only ${title} on stdout, in UTF-8; notices belong on stderr.`;
  if (candidate.unredacted !== undefined && documentOf({ stdout: candidate.unredacted, exit: 0 }, contract)) {
    next =
      'It was whole until `redact` changed it. Narrow the pattern, so that it matches inside string values only, and run `contract accept`.';
  } else if (contract.protocol) {
    const message = 'The server wrote something to stdout that is not a message of the protocol.';
    const after = clip(candidate.stdout.split('\n', 1)[0] ?? '', 200);
    return [{ message, next: 'Have the server log to stderr.', after, promise: 'protocol' }];
  } else if (isBlank && candidate.stderr?.trim()) {
    next = 'Stdout is empty but stderr is not: the command failed, or its output moved to stderr. Print it on stdout.';
  } else if (isStructured(contract) && bytes > 0 && bytes % PIPE_BUFFER === 0) {
    next =
      `It ends at ${formatNumber(bytes)} bytes, a pipe-buffer size: the program probably exits before stdout is flushed. ` +
      'In Node, set process.exitCode instead of calling process.exit().';
  }
  return [
    {
      message: `${candidate.name ?? 'Stdout'} is not ${title}: ${broken}.`,
      next,
      ...(excerpt ? { after: excerpt } : stderrOf(candidate)),
      promise: 'format',
      retires: ['format'],
    },
  ];
}
