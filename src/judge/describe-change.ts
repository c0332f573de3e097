import { diff } from 'json-diff-ts';
import { isSameText, lineChanges } from '../compare/lines.js';
import { preview } from '../compare/preview.js';
import { stableText, viewOf } from '../compare/view.js';
import { compactText } from '../formats/document.js';
import { measureMetric, sizesOf } from '../measure/measure.js';
import type { Contract } from '../model/contract.js';
import { pathOf } from '../model/location.js';
import type { CaseReport, ChangesetEntry } from '../model/schemas/report.js';
import type { Capture } from '../model/snapshot.js';
import { equalValues, type Value } from '../model/value.js';
import { clip } from '../model/wording.js';
import { type Comparison, hasBase } from '../rules/shared/comparison.js';

const MOST_CHANGESET_ENTRIES = 100;

export type ChangeDescription = Pick<
  CaseReport,
  'change' | 'base' | 'candidate' | 'tokenChange' | 'changeset' | 'changesetOmitted'
>;

/** How two outputs differ, for display. No verdict depends on it. */
export function describeChange(
  contract: Contract,
  base: Capture | undefined,
  candidate: Capture,
  comparison: Comparison | undefined,
): ChangeDescription {
  const sizes = {
    base: base && !base.aborted ? sizesOf(base, contract) : null,
    candidate: candidate.aborted ? null : sizesOf(candidate, contract),
  };
  const change = base ? classify(contract, base, candidate) : 'new';
  if (!base || !sizes.base || !sizes.candidate || change === 'identical') return { change, ...sizes };

  const compactTokens = ({ stdout }: Capture): number =>
    measureMetric(compactText(stdout, contract), 'tokens', contract);
  const content = change === 'presentation' ? 0 : compactTokens(candidate) - compactTokens(base);
  const tokenChange = { whitespace: sizes.candidate.tokens - sizes.base.tokens - content, content };
  return { change, ...sizes, tokenChange, ...(comparison && hasBase(comparison) && changesetOf(comparison)) };
}

function classify(contract: Contract, base: Capture, candidate: Capture): CaseReport['change'] {
  if (candidate.aborted || candidate.notUtf8) return 'content';
  if (base.stdout === candidate.stdout || stableText(base, contract) === stableText(candidate, contract))
    return 'identical';
  const [before, after] = [viewOf(base, contract), viewOf(candidate, contract)];
  if (!before || !after) return 'content';
  return (before.json ? equalValues(before.masked, after.masked) : isSameText(before, after))
    ? 'presentation'
    : 'content';
}

type Entry = [path: string, before: Value | undefined, after: Value | undefined];

function changesetOf(comparison: Required<Comparison>): Pick<CaseReport, 'changeset' | 'changesetOmitted'> {
  const { entries, count } = comparison.candidate.json ? changedValues(comparison) : changedLines(comparison);
  // The library is given aligned, bounded values only: its own matching of arrays misses removals.
  const changeset = entries.flatMap(([path, before, after]) => {
    const side = (value: Value | undefined): object => (value === undefined ? {} : { value: shortened(value) });
    return diff(side(before), side(after), { treatTypeChangeAsReplace: false }).map(
      ({ type, value, oldValue }): ChangesetEntry =>
        type === 'REMOVE'
          ? { type: 'REMOVE', path, oldValue: value }
          : { type: type as 'ADD' | 'UPDATE', path, oldValue, value },
    );
  });
  return { changeset, ...(count > entries.length && { changesetOmitted: count - entries.length }) };
}

function shortened(value: Value): Value {
  if (typeof value === 'string') return clip(value, 1000);
  return typeof value === 'object' && value !== null ? preview(value) : value;
}

function changedValues({ base }: Required<Comparison>): { entries: Entry[]; count: number } {
  const entries: Entry[] = [];
  let count = 0;
  for (const { kind, location, before, after, indices } of base.alignment.allChanges()) {
    count += indices?.length ?? 1;
    const room = MOST_CHANGESET_ENTRIES - entries.length;
    if (!indices && room > 0) entries.push([pathOf(location), before, after]);
    for (const index of indices?.slice(0, room) ?? []) {
      const path = pathOf([...location, index]);
      entries.push(
        kind === 'items-removed'
          ? [path, (before as Value[])[index], undefined]
          : [path, undefined, (after as Value[])[index]],
      );
    }
  }
  return { entries, count };
}

function changedLines({ base, candidate }: Required<Comparison>): { entries: Entry[]; count: number } {
  const { removed, added } = lineChanges(base.view, candidate);
  const half = MOST_CHANGESET_ENTRIES / 2;
  const entries = [
    ...removed.slice(0, half).map(({ text }): Entry => ['$', text, undefined]),
    ...added.slice(0, half).map(({ text }): Entry => ['$', undefined, text]),
  ];
  return { entries, count: removed.length + added.length };
}
