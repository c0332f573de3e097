import type { Draft } from '../model/draft.js';
import type { Finding } from '../model/schemas/report.js';
import { listed } from '../model/wording.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'golden-stale'> = {
  id: 'golden-stale',
  severity: 'fail',
  waivedBy: 'never',
  mildest: 'review',
  isMendedByRecording: true,
};

export function goldenStale(changes: readonly string[], ref: string): Draft {
  return {
    rule: 'golden-stale',
    message: `The record is out of date: ${listed(changes)}.`,
    next: `Run \`contract accept --base ${ref}\` and commit golden/.`,
  };
}

/** A migration waives this failure for now, but the next check would fail in the same way. */
export function unrecordable({ rule, path, message, contract, file, line }: Finding): Draft {
  return {
    rule: 'golden-stale',
    path,
    message: `The output cannot be recorded, since it breaks its own contract (${rule}). ${message}`,
    next: 'Fix the output, or run `contract accept`, which edits the contract, and commit the result.',
    contract,
    file,
    line,
  };
}
