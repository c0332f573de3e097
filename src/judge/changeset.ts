import { diff, type IChange } from 'json-diff-ts';
import { lineChanges } from '../compare/lines.js';
import { fromFirstDifference, preview } from '../compare/preview.js';
import { type Location, pathOf } from '../model/location.js';
import type { CaseReport, ChangesetEntry } from '../model/schemas/report.js';
import { printJson, type Value } from '../model/value.js';
import { clip } from '../model/wording.js';
import type { Comparison } from '../rules/shared/comparison.js';

const MOST = { entries: 100, characters: 1000 };

type Subtree = { [step: string]: unknown };

/** The library's own matching of lists misses removals, so it gets both sides aligned, and cropped to what differs. */
export function changesetOf({
  base,
  candidate,
}: Required<Comparison>): Pick<CaseReport, 'changeset' | 'changesetOmitted'> {
  const sides: [Subtree, Subtree] = [{}, {}];
  let [count, room] = [0, MOST.entries];
  const put = (location: Location, before: Value | undefined, after: Value | undefined): void => {
    count++;
    if (room-- <= 0) return;
    for (const [side, value] of shortened(before, after).entries()) {
      let node = sides[side] as Subtree;
      for (const key of location.map((step) => pathOf([step]).slice(1))) {
        node[key] ??= {};
        node = node[key] as Subtree;
      }
      // An item that left and one that came may have the same index.
      if (value !== undefined) node[`#${count}`] = value;
    }
  };

  if (!candidate.json) {
    const { removed, added } = lineChanges(base.view, candidate);
    room /= 2;
    for (const { text } of removed) put([], text, undefined);
    room = MOST.entries / 2;
    for (const { text } of added) put([], undefined, text);
  }
  for (const { kind, location, before, after, indices } of base.alignment.allChanges()) {
    if (!indices) put(location, before, after);
    else if (kind === 'items-removed')
      for (const at of indices) put([...location, at], (before as Value[])[at], undefined);
    else for (const at of indices) put([...location, at], undefined, (after as Value[])[at]);
  }
  const changeset = entriesOf(diff(...sides, { treatTypeChangeAsReplace: false }), '$');
  return { changeset, ...(count > changeset.length && { changesetOmitted: count - changeset.length }) };
}

function entriesOf(changes: IChange[], path: string): ChangesetEntry[] {
  const leaves = changes.toSorted((a, b) => Number(b.type === 'REMOVE') - Number(a.type === 'REMOVE'));
  return leaves.flatMap(({ type, key, value, oldValue, changes: below }) => {
    if (below) return entriesOf(below, path + key);
    return type === 'REMOVE'
      ? { type, path, oldValue: value }
      : { type: type as 'ADD' | 'UPDATE', path, oldValue, value };
  });
}

/** Two values that start alike are shown from where they differ. */
function shortened(before: Value | undefined, after: Value | undefined): unknown[] {
  const starts = [before, after].map((value) =>
    typeof value === 'string'
      ? clip(value, MOST.characters)
      : value && typeof value === 'object'
        ? preview(value)
        : value,
  );
  if (starts[0] !== starts[1]) return starts;
  const spell = (value: Value = null): string =>
    typeof before === 'string' && typeof after === 'string' ? String(value) : printJson(value);
  return Object.values(fromFirstDifference(spell(before), spell(after), MOST.characters));
}
