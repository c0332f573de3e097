import { diffArrays } from 'diff';
import { readLeniently } from '../compare/decode.js';
import { lineChanges } from '../compare/lines.js';
import { isStructured } from '../formats/document.js';
import type { CaseInput, Judgement } from '../judge/judge.js';
import type { Rated } from '../model/draft.js';
import type { Mark, ShownLine, ShownRow } from '../model/schemas/explanation.js';
import type { Snapshot } from '../model/snapshot.js';
import { valueAt } from '../model/value.js';
import { clip } from '../model/wording.js';
import { abridged } from '../render/abridge.js';
import type { Comparison } from '../rules/shared/comparison.js';
import { ruleOf } from '../rules/shared/registry.js';
import { type Listing, listingOf } from './listing.js';
import { scaleFor } from './subject.js';

const MOST = { rows: 120, edits: 1000, lineLength: 1200, marksInLine: 6 };

type Sides<T> = { base: T; candidate: T };

/** Both outputs, line against line, with each finding on the line that it is about. */
export function sideBySide(
  { contract, base, candidate, rerun }: CaseInput,
  { findings, comparison }: Judgement,
): ShownRow[] {
  const compared = (base && rerun) ?? candidate;
  const before = base?.aborted ? undefined : base;
  const scale = scaleFor(contract, compared, before ?? compared);
  const list = (output: Snapshot | undefined): Listing =>
    listingOf(output ? readLeniently(output, scale) : { text: '' });
  const listings = { base: list(before), candidate: list(compared) };
  const marks: Sides<Map<number, Mark[]>> = { base: new Map(), candidate: new Map() };
  for (const finding of findings.filter(({ inDetail }) => !inDetail)) {
    const places = comparison && placesOf(finding, comparison, listings);
    for (const side of ['base', 'candidate'] as const)
      for (const line of places?.[side] ?? [])
        marks[side].set(line, withMark(marks[side].get(line) ?? [], finding, side));
  }

  const lineOf = (side: keyof Sides<unknown>, index: number | undefined): ShownLine | undefined =>
    index === undefined
      ? undefined
      : {
          number: index + 1,
          text: clip(listings[side].lines[index] ?? '', MOST.lineLength),
          marks: marks[side].get(index),
        };
  const keys = ({ lines }: Listing): string[] =>
    isStructured(scale) ? lines.map((line) => line.replace(/,$/, '')) : lines;
  const rows = pairLines(keys(listings.base), keys(listings.candidate)).map(([was, is, changed]) => ({
    base: lineOf('base', was),
    candidate: lineOf('candidate', is),
    changed: (before && changed) || undefined,
  }));
  return abridged(rows, MOST.rows);
}

function withMark(
  marks: Mark[],
  { rule, severity, span, parts = [span ?? ''] }: Rated,
  side: keyof Sides<unknown>,
): Mark[] {
  const own = (side === 'base' ? parts : ['']).map((words) => ({
    rule,
    severity,
    span: clip(words, 200) || undefined,
  }));
  const fresh = own.filter((mark) => !marks.some((other) => other.rule === rule && other.span === mark.span));
  return fresh.length === 0 || marks.length >= MOST.marksInLine ? marks : [...marks, ...fresh];
}

function placesOf(finding: Rated, { base, candidate }: Comparison, listings: Sides<Listing>): Partial<Sides<number[]>> {
  const { location, rule, span, explains } = finding;
  if (location) {
    if (!base || ruleOf(rule).liesInCandidate?.(finding)) return { candidate: [listings.candidate.lineAt(location)] };
    if (valueAt(base.view.json?.exact, location) === undefined) {
      // A new member, whose place is given by way of the baseline's items.
      const owner = base.alignment.follow(location.slice(0, -1));
      return {
        candidate: [listings.candidate.lineAt('to' in owner ? [...owner.to, ...location.slice(-1)] : location)],
      };
    }
    const followed = base.alignment.follow(location);
    return {
      base: [listings.base.lineAt(location)],
      candidate: 'to' in followed ? [listings.candidate.lineAt(followed.to)] : [],
    };
  }
  if (!base || candidate.json) return {};
  if (rule === 'text-removed')
    return { base: lineChanges(base.view, candidate).removed.flatMap(listings.base.linesIn) };
  const stretches = (explains?.ranges ?? []).map((range) => {
    const start = span ? base.view.text.indexOf(span, range.start) : -1;
    return listings.base.linesIn(span && start >= 0 && start < range.end ? { start, end: start + 1 } : range);
  });
  return { base: stretches.flatMap((lines) => lines.slice(0, 1)) };
}

type LinePair = [base: number | undefined, candidate: number | undefined, changed: boolean];

function pairLines(before: string[], after: string[]): LinePair[] {
  const runs = diffArrays(before, after, { maxEditLength: MOST.edits });
  if (!runs) {
    const at = (lines: string[], index: number): number | undefined => (index < lines.length ? index : undefined);
    return (before.length > after.length ? before : after).map((_, index) => [
      at(before, index),
      at(after, index),
      before[index] !== after[index],
    ]);
  }
  const pairs: LinePair[] = [];
  // `open` is the first removed line that no added line stands beside yet.
  let [was, is, open] = [0, 0, 0];
  for (const { added, removed, count } of runs) {
    for (let index = 0; index < count; index++) {
      if (removed) pairs.push([was++, undefined, true]);
      else if (!added) open = pairs.push([was++, is++, false]);
      else pairs[open] = [pairs[open++]?.[0], is++, true];
    }
  }
  return pairs;
}
