import { type Broken, decode, documentOf } from '../formats/decode.js';
import { type Contract, isJsonFormat } from '../model/contract.js';
import type { Draft } from '../model/draft.js';
import type { Capture } from '../model/snapshot.js';
import { clip, formatNumber } from '../model/wording.js';

const FORMAT_NAMES = { json: 'JSON', jsonl: 'JSON Lines', markdown: 'Markdown', text: 'text' };

/** The smallest pipe buffer in use; the others are multiples of it. */
const PIPE_BUFFER = 4096;

export function stderrOf({ stderr }: Capture): { after?: string } {
  return stderr?.trim() ? { after: `stderr: ${clip(stderr.trim(), 1000)}` } : {};
}

export function runAborted(candidate: Capture): Draft[] {
  if (!candidate.aborted) return [];
  return [
    {
      rule: 'run-aborted',
      message: `The run was aborted: ${candidate.aborted}.`,
      next: 'Run the command by hand to see why. If it only needs more time, raise `timeout`.',
      ...stderrOf(candidate),
    },
  ];
}

export function exitChanged(contract: Contract, candidate: Capture): Draft[] {
  if (candidate.exit === contract.exit) return [];
  return [
    {
      rule: 'exit-changed',
      message: `The exit code is ${candidate.exit}, not ${contract.exit}.`,
      next: 'Fix the command. If the new code is intended, set `exit` and declare it in a migration.',
      ...stderrOf(candidate),
      promise: 'exit',
      retires: ['exit'],
      found: candidate.exit,
    },
  ];
}

export function formatBroken({ format }: Contract, base: Capture | undefined, candidate: Capture): Draft[] {
  const isBlank = candidate.stdout.trim() === '';
  // Printing nothing is valid text, but not in place of something.
  const decoded = isBlank && base?.stdout.trim() ? { broken: 'it is empty' } : decode(candidate, format);
  if (!('broken' in decoded)) return [];
  const { broken, excerpt }: Broken = decoded;
  const bytes = Buffer.byteLength(candidate.raw ?? candidate.stdout);
  let next = `Print only ${FORMAT_NAMES[format]} on stdout, in UTF-8; notices belong on stderr.`;
  if (candidate.unredacted !== undefined && documentOf({ stdout: candidate.unredacted, exit: 0 }, format)) {
    next = 'It was whole until `redact` changed it. Narrow the pattern, so that it matches inside string values only.';
  } else if (isBlank && candidate.stderr?.trim()) {
    next = 'Stdout is empty but stderr is not: the command failed, or its output moved to stderr. Print it on stdout.';
  } else if (isJsonFormat(format) && bytes > 0 && bytes % PIPE_BUFFER === 0) {
    next =
      `It ends at ${formatNumber(bytes)} bytes, a pipe-buffer size: the program probably exits before stdout is flushed. ` +
      'In Node, set process.exitCode instead of calling process.exit().';
  }
  return [
    {
      rule: 'format-broken',
      message: `Stdout is not ${FORMAT_NAMES[format]}: ${broken}.`,
      next,
      ...(excerpt ? { after: excerpt } : stderrOf(candidate)),
      promise: 'format',
      retires: ['format'],
    },
  ];
}
