import { digestOf } from '../compare/digest.js';
import { contractNameOf } from '../model/case-id.js';
import { groupBy } from '../model/group.js';
import { SEVERITY_RANK } from '../model/rule.js';
import type { Finding, Report } from '../model/schemas/report.js';
import { ruleOf } from '../rules/shared/registry.js';
import { DisjointSets } from './disjoint-sets.js';
import { gistOf } from './rate.js';

// Causes are found from the fields of a report alone, so merged shards get the same causes as one run.

/** A finding with its case, or else its contract. Empty for a finding about a migration. */
export interface Occurrence {
  finding: Finding;
  subject: string;
  /** It only follows from another finding of its cause, as a loss inside a removed key does. */
  follows?: boolean;
  /** The object or the instruction that it was lost from, with many others. */
  cutFrom?: string;
}

export interface Cause {
  id: string;
  /** The one that tells the most comes first. */
  occurrences: [Occurrence, ...Occurrence[]];
}

/** So many losses from one object or instruction are one edit that cut it down. */
const FEWEST_IN_CUT = 4;

/** Evidence this long is not the same by chance, whatever its key. */
const TELLING_LENGTH = 40;

const STEP = /\.\w+|\[(?:\d+|\*|'(?:\\.|[^'\\])*')\]/g;

/** The steps of a path, with `[*]` for every index. None for a selector of another kind. */
export function stepsIn(path: string): string[] {
  const steps = path.match(STEP) ?? [];
  return `$${steps.join('')}` === path ? steps.map((step) => (/^\[\d/.test(step) ? '[*]' : step)) : [];
}

/** About the size of a whole output. */
export const isAboutSize = ({ path, budget, key, review }: Finding): boolean =>
  path === '$' && Boolean(budget ?? review ?? key?.startsWith('budget'));

const isRemoval = ({ rule, before, after, span }: Finding): boolean =>
  before !== undefined &&
  after === undefined &&
  span === undefined &&
  !ruleOf(rule).isAboutList &&
  !ruleOf(rule).isAboutWords;

const contractOf = ({ subject }: Occurrence): string => contractNameOf(subject);

/** The commands and variants of one file tend to share their code. */
const fileOf = (occurrence: Occurrence): string => contractOf(occurrence).split('.')[0] ?? '';

/** Every finding of a report under its cause, in the order of their first findings. */
export function causesOf({ cases, findings }: Pick<Report, 'cases' | 'findings'>): Cause[] {
  const all: Occurrence[] = [
    ...cases.flatMap(({ id, findings: own }) => own.map((finding) => ({ finding, subject: id }))),
    ...findings.map((finding) => ({ finding, subject: finding.contract ?? '' })),
  ];
  const groups = new DisjointSets<Occurrence | string>();
  for (const occurrence of all) for (const mark of marksOf(occurrence)) groups.join(occurrence, mark);
  joinReplaced(all, groups);
  joinFollowers(all, groups);
  joinEchoes(all, groups);
  joinCuts(all, groups);

  const causes = [...groupBy(all, (occurrence) => groups.rootOf(occurrence)).values()] as Cause['occurrences'][];
  return causes.map((occurrences) => {
    // No two causes share a mark. The least one does not depend on the order of the cases.
    const [least] = occurrences.map((each) => marksOf(each)[0] ?? '').sort();
    return { id: digestOf(least ?? '').slice(-10), occurrences: occurrences.sort((a, b) => weightOf(b) - weightOf(a)) };
  });
}

function weightOf({ finding, follows }: Occurrence): number {
  const { severity, rule, budget } = finding;
  const { waivedBy, onSize } = ruleOf(rule);
  // Of the limits, one that cannot be raised says the most, then a ceiling.
  const limit = budget ? Number(waivedBy === 'never') + Number(onSize !== undefined) : 0;
  return 100 * SEVERITY_RANK[severity] + (follows ? 0 : 10) + (isRemoval(finding) ? 5 : 0) + limit;
}

/** Findings that share a mark share a cause. */
function marksOf(occurrence: Occurrence): string[] {
  const { rule, path, output, message, before, after, span, id, key, renamed, review, left } = occurrence.finding;
  const [file, contract, steps] = [fileOf(occurrence), contractOf(occurrence), stepsIn(path)];
  const mark = (...parts: unknown[]): string => JSON.stringify(parts);
  if (ruleOf(rule).isMendedByRecording) return [mark(rule)];
  if (renamed) return [mark('renamed', renamed.from, renamed.to)];
  if (isAboutSize(occurrence.finding)) {
    const grown = review?.against === 'baseline' ? review.grew[0]?.path : undefined;
    const variants = contract.split('.').slice(0, 2);
    return [mark('size', variants, output), ...(grown && grown !== '$' ? [mark('grew', file, grown)] : [])];
  }
  if (span !== undefined) return [mark(rule, span, before)];
  const name = steps.findLast((step) => step !== '[*]');
  if (steps.length === 0) {
    const place = [rule, path, id ?? key, message];
    return [
      mark(...place, before, after, contract ? '' : occurrence.finding.line),
      ...(contract ? [mark(...place, contract, output)] : []),
      // A command that fails has another exit code, and no output to read.
      ...(occurrence.finding.afterIsStderr ? [mark('stopped', occurrence.subject)] : []),
    ];
  }
  if (ruleOf(rule).isAboutSiblings) return [mark(rule, file, output, steps.slice(0, -1), message)];
  // The same place in other workloads, and the same edit in other places.
  const gist = gistOf(occurrence.finding);
  const isTelling = `${before ?? ''}${after ?? ''}`.length >= TELLING_LENGTH && !left;
  return [
    mark(rule, file, output, steps, id, gist),
    ...((before ?? after) === undefined ? [] : [mark(rule, isTelling ? '' : name, left ?? before, after, gist)]),
  ];
}

const placeKey = ({ subject, finding }: Occurrence, ...parts: string[]): string =>
  [subject, finding.output, ...parts].join('\0');

/** Joins the losses of an output to the finding that an error took its place. */
function joinReplaced(all: Occurrence[], groups: DisjointSets<Occurrence | string>): void {
  const replaced = all.filter(({ finding }) => ruleOf(finding.rule).replacesOutput?.(finding));
  const origins = new Map(replaced.map((each) => [placeKey(each), each]));
  // A note, such as the new `isError`, is shared with cases that lost nothing.
  for (const occurrence of all.filter(({ finding }) => finding.severity !== 'note')) {
    const origin = origins.get(placeKey(occurrence));
    // Growth is accepted on its own terms, with a justification.
    if (!origin || origin === occurrence || isAboutSize(occurrence.finding)) continue;
    occurrence.follows = true;
    groups.join(occurrence, origin);
  }
}

/** Joins what was lost with a key or an item to the finding about that, and a lost fact to the value that it was. */
function joinFollowers(all: Occurrence[], groups: DisjointSets<Occurrence | string>): void {
  const gone = new Map<string, Occurrence>();
  for (const occurrence of all) {
    const { path, before, left = [] } = occurrence.finding;
    const place = stepsIn(path).join('');
    if (isRemoval(occurrence.finding) && place)
      gone.set(placeKey(occurrence, place), occurrence).set(`${fileOf(occurrence)} ${before}`, occurrence);
    for (const item of left) gone.set(placeKey(occurrence, place, item), occurrence);
  }
  for (const occurrence of gone.size > 0 ? all : []) {
    const { path, after, span, item = '', renamed } = occurrence.finding;
    const steps = stepsIn(path);
    const places = steps.map((_, index) => steps.slice(0, index + 1).join(''));
    const keys = places.flatMap((place) => [
      ...(after ? [] : [placeKey(occurrence, place)]),
      placeKey(occurrence, place, item),
    ]);
    if (span !== undefined && steps.length === 0)
      keys.push(...[span, JSON.stringify(span)].map((value) => `${fileOf(occurrence)} ${value}`));
    const origin = keys.map((key) => gone.get(key)).find((other) => other && isOriginOf(other, occurrence));
    if (!origin || Boolean(renamed) !== Boolean(origin.finding.renamed)) continue;
    occurrence.follows = true;
    groups.join(occurrence, origin);
  }
}

/** Joins a lost fact to the removal of the member that it quotes, as a tool's result does, or of the flag that it is. */
function joinEchoes(all: Occurrence[], groups: DisjointSets<Occurrence | string>): void {
  const removals = all.filter(({ finding }) => isRemoval(finding));
  const gone = new Map(removals.map((each) => [placeKey(each, stepsIn(each.finding.path).at(-1) ?? ''), each]));
  for (const occurrence of all.filter(({ finding }) => finding.span !== undefined)) {
    const { before = '', span = '' } = occurrence.finding;
    const name = /^"(\w+)":/.exec(before)?.[1];
    const step = span.startsWith('-') ? `['${span}']` : name && `.${name}`;
    const origin = step && gone.get(placeKey(occurrence, step));
    if (!origin) continue;
    occurrence.follows = true;
    groups.join(occurrence, origin);
  }
}

/** With `[*]`, a path may stand for other items than the one that the finding is in. */
function isOriginOf({ finding: origin }: Occurrence, { finding }: Occurrence): boolean {
  if (origin === finding || (isRemoval(finding) && stepsIn(origin.path).length === stepsIn(finding.path).length))
    return false;
  if (origin.left || origin.path.includes('[*]') || stepsIn(finding.path).length === 0) return true;
  return finding.path.startsWith(origin.path) || finding.path.includes('[*]');
}

/** Joins many losses from one object, with those from the objects in it, or from one passage of an instruction. */
function joinCuts(all: Occurrence[], groups: DisjointSets<Occurrence | string>): void {
  const cuts = new Map<string, { holder: string; occurrences: Occurrence[] }>();
  for (const occurrence of all.filter(({ follows, finding }) => !follows && !finding.renamed)) {
    const { rule, path, span, heading = '' } = occurrence.finding;
    const parent = stepsIn(path).slice(0, -1).join('');
    const holder = span !== undefined ? path : isRemoval(occurrence.finding) && parent && `$${parent}`;
    if (!holder) continue;
    const key = placeKey(occurrence, rule, heading, holder);
    if (!cuts.get(key)?.occurrences.push(occurrence)) cuts.set(key, { holder, occurrences: [occurrence] });
  }
  const isCut = (key: string): boolean =>
    new Set(cuts.get(key)?.occurrences.map(({ finding }) => finding.span ?? stepsIn(finding.path).at(-1))).size >=
    FEWEST_IN_CUT;
  for (const [key, { holder, occurrences }] of cuts) {
    if (!isCut(key)) continue;
    const outer = key.slice(0, -(stepsIn(holder).at(-1)?.length ?? 0) || undefined);
    const [shared, cutFrom] = isCut(outer) ? [outer, cuts.get(outer)?.holder] : [key, holder];
    for (const occurrence of occurrences) {
      occurrence.cutFrom = cutFrom;
      groups.join(occurrence, shared);
    }
  }
}
