import type { Draft } from '../model/draft.js';
import type { Finding } from '../model/schemas/report.js';
import { formatNumber, listed } from '../model/wording.js';

export function baselineUnusable(cause: string): Draft {
  return {
    rule: 'baseline-unusable',
    message: `The baseline cannot be used in full: ${cause}`,
    next: 'Repair the base, or declare `baseline-unusable` in a migration so that a reviewer knows what went unchecked.',
  };
}

export function goldenStale(changes: readonly string[], ref: string): Draft {
  return {
    rule: 'golden-stale',
    message: `The record is out of date: ${listed(changes)}.`,
    next: `Run \`contract update --base ${ref}\` and commit golden/.`,
  };
}

/** A migration waives this failure for now, but the next check would fail in the same way. */
export function unrecordable({ rule, path, message, contract, file, line }: Finding): Draft {
  return {
    rule: 'golden-stale',
    path,
    message: `The output cannot be recorded, since it breaks its own contract (${rule}). ${message}`,
    next: 'Fix the output or edit the contract, then run `contract update` and commit golden/.',
    contract,
    file,
    line,
  };
}

export function workloadChanged(workload: string, isCompared: boolean): Draft {
  return {
    rule: 'workload-changed',
    message: isCompared
      ? `The workload ${workload} was edited, so the candidate was compared with the baseline on the base's copy of it.`
      : `The workload ${workload} was edited, and the outputs could not be compared.`,
    next: 'Make sure that the workload still holds what consumers meet.',
  };
}

export function workloadShrunk(workload: string, before: number, after: number): Draft {
  return {
    rule: 'contract-weakened',
    key: 'workloads',
    message: `After the edit of the workload ${workload}, the same candidate prints less: ${formatNumber(after)} bytes, not ${formatNumber(before)}.`,
    next: 'Restore the workload, or declare the edit in a migration.',
    promise: 'workloads',
  };
}
