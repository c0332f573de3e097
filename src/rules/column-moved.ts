import { namesIn, tracePath } from '../compare/jsonpath.js';
import { decodedStrings } from '../formats/document.js';
import type { Document } from '../formats/format.js';
import { promiseId, requirementsFor, subjectOf } from '../model/contract.js';
import type { Violation } from '../model/draft.js';
import { generalPathOf, type Location, pathOf, startsWith } from '../model/location.js';
import { isEmpty } from '../model/value.js';
import type { Comparison } from './shared/comparison.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'column-moved'> = {
  id: 'column-moved',
  severity: 'fail',
  waivedBy: 'path',
  isPinned: true,
  isAboutSiblings: true,
  onChange,
};

const NEXT = 'Keep the columns in place and add new ones at the end, since `cut` and `awk` count them.';

function onChange(comparison: Required<Comparison>): Violation[] {
  const { base, candidate } = comparison;
  const decoded = new Map(decodedStrings(candidate).map(([location, document]) => [pathOf(location), document]));
  const inStrings = decodedStrings(base.view).flatMap(([location, document]) => {
    const followed = base.alignment.follow(location);
    const now = 'to' in followed ? decoded.get(pathOf(followed.to)) : undefined;
    return now ? movedColumns(document, now, location, comparison) : [];
  });
  return [...movedColumns(base.view, candidate, [], comparison), ...inStrings];
}

/** Of the table at `root`. */
function movedColumns(
  { json: before }: Document,
  { json: after }: Document,
  root: Location,
  comparison: Required<Comparison>,
): Violation[] {
  if (!before?.columns || !after?.columns?.length) return [];
  const positions = new Map(after.columns.map((name, at) => [name, at]));
  const moved = [...before.columns.entries()].filter(([at, name]) => positions.get(name) !== at);
  const promiseFor = moved.length > 0 ? requiredColumns(root, comparison) : undefined;
  return moved.flatMap(([at, name]): Violation[] => {
    const [now, promise] = [positions.get(name), promiseFor?.(name)];
    const about = { path: generalPathOf([...root, 0, name]), next: NEXT, promise };
    if (now !== undefined) {
      const message = 'A required column is at another position.';
      return promise
        ? [{ ...about, message, before: `column ${at + 1}`, after: `column ${now + 1}`, found: now + 1 }]
        : [];
    }
    // Without rows there is no record to lack the column, so no other rule can miss it.
    if (!isEmpty(before.plain)) return [];
    return [{ ...about, message: 'A column left the header.', atMost: promise ? undefined : 'review' }];
  });
}

/** Gives the entry of `require` that protects a column. */
function requiredColumns(
  root: Location,
  { base, contract, workload }: Required<Comparison>,
): (name: string) => string | undefined {
  const entries = requirementsFor(contract, workload).flatMap((requirement) => {
    const path = subjectOf(requirement);
    if (typeof path !== 'string') return [];
    const { selected, wholeSubtrees } = tracePath(path, base.view.json?.plain ?? null);
    const related = selected.filter((location) => startsWith(location, root) || startsWith(root, location));
    const names = new Set(selected.length > 0 ? related.map((location) => location[root.length + 1]) : namesIn(path));
    return { names, isAll: wholeSubtrees && names.has(undefined), promise: promiseId('require', requirement) };
  });
  return (name) => entries.find(({ names, isAll }) => isAll || names.has(name))?.promise;
}
