import type { Rated } from '../model/draft.js';
import { groupBy } from '../model/group.js';
import { generalPathOf, pathOf } from '../model/location.js';
import { outputPromise } from '../model/outputs.js';
import { SEVERITY_RANK } from '../model/rule.js';
import type { Finding } from '../model/schemas/report.js';
import type { Comparison } from '../rules/shared/comparison.js';
import { namesOf } from './names.js';
import { gistOf, placeOf, subjectOf } from './rate.js';
import { renameOf } from './renames.js';

export interface Repeat<F extends Rated> {
  first: F;
  count: number;
  members: F[];
  /** With `[*]` where the finding repeats. */
  path: string;
}

/** More different findings at one path are one change to all the items. */
const MOST_KINDS = 12;

/** Groups a finding that repeats over the items of an array. A rename in some items does not stand for a loss in others. */
function repeatsOf<F extends Rated>(findings: readonly F[], comparison?: Comparison): Repeat<F>[] {
  const groups = groupBy(findings, (finding) =>
    finding.location?.some((step) => typeof step === 'number')
      ? [
          subjectOf(finding),
          placeOf(finding, generalPathOf),
          finding.severity,
          finding.migration,
          renameOf(finding, comparison)?.from,
        ].join('\0')
      : finding,
  );
  return [...groups.values()]
    .flatMap((alike) => {
      const kinds = [...groupBy(alike, (each) => (renameOf(each, comparison) ? '' : gistOf(each))).values()];
      return kinds.length > MOST_KINDS ? [alike] : kinds;
    })
    .map((members) => {
      const first = members[0] as F;
      const count = members.reduce((sum, each) => sum + (each.count ?? 1), 0);
      return { first, count, members, path: placeOf(first, members.length > 1 ? generalPathOf : pathOf) };
    });
}

/** Where each promise and each key of a contract is written. */
export type PromiseLines = ReadonlyMap<string, { file: string; line: number }>;

/** What a report shows of a finding, in this order. The rest serves the judge alone. */
const REPORTED = [
  'rule',
  'severity',
  'output',
  'path',
  'message',
  'next',
  'migration',
  'count',
  'item',
  'items',
  'namedPath',
  'left',
  'added',
  'renamedItems',
  'renamed',
  'before',
  'after',
  'afterIsStderr',
  'kind',
  'span',
  'parts',
  'by',
  'lines',
  'heading',
  'suspects',
  'id',
  'key',
  'contract',
  'budget',
  'review',
  'file',
  'line',
] as const satisfies (keyof Finding)[];

/** The findings as a report shows them: repeats once, failures first, each with its line in the contract. */
export function collapse(findings: readonly Rated[], lines?: PromiseLines, comparison?: Comparison): Finding[] {
  return repeatsOf(findings, comparison)
    .map(({ first, count, members, path }): Finding => {
      const source = first.file ? { file: first.file, line: first.line } : lineOf(first, lines);
      const whole = {
        ...first,
        path,
        count: count > 1 ? count : undefined,
        ...source,
        ...namesOf(members, comparison),
      };
      return Object.fromEntries(
        REPORTED.flatMap((field) => (whole[field] === undefined ? [] : [[field, whole[field]]])),
      ) as Finding;
    })
    .sort(gravestFirst);
}

export const gravestFirst = (a: Finding, b: Finding): number => SEVERITY_RANK[b.severity] - SEVERITY_RANK[a.severity];

/** What stderr or a file breaks by a default points to that output's entry. */
function lineOf({ promise = '', output }: Rated, lines?: PromiseLines): { file: string; line: number } | undefined {
  const isEntry = ([name]: [string, unknown]): boolean => name.endsWith(outputPromise('')) && promise.startsWith(name);
  return lines?.get(promise) ?? (output === undefined ? undefined : [...(lines ?? [])].find(isEntry)?.[1]);
}

/** Each finding, with the one that a report shows for it. */
export function withShown<F extends Rated>(
  findings: readonly F[],
  comparison?: Comparison,
): (F & { shown?: Finding })[] {
  const shown = new Map(
    repeatsOf(findings, comparison).flatMap(({ members }) => {
      const [finding] = collapse(members, undefined, comparison);
      return members.map((member) => [member, finding] as const);
    }),
  );
  return findings.map((finding) => ({ ...finding, shown: shown.get(finding) }));
}
