import { Document, isSeq } from 'yaml';
import { followsFrom } from '../../judge/contract-findings.js';
import { groupBy } from '../../model/group.js';
import { treeOf } from '../../model/location.js';
import { InvalidInput } from '../../model/problem.js';
import type { Allowance, Justification, WrittenMigration } from '../../model/schemas/migration.js';
import { namedMetrics } from '../../model/sizes.js';
import { canonicalJson } from '../../model/value.js';
import type { Failure } from '../../pipeline/conclude-contract.js';
import { raisesBudget } from '../../rules/justification-missing.js';

export interface ExactMigration {
  migration: WrittenMigration;
  /** The file's content, without the comment that names its schema. */
  text: string;
  /** It raises a budget, and a part of its justification is blank. */
  needsJustification: boolean;
}

export const isReason = (text: string): boolean => !/^(WHY)?$/.test(text.trim());

export function checkReason(reason: string): void {
  if (!isReason(reason))
    throw new InvalidInput('--reason gives no reason. Say why the change is made, for the reviewer.');
}

/** The migration that waives these failures and nothing that is lost later; none if no failure has an `entry`. */
export function exactMigration(
  failures: readonly Failure[],
  { reason, consumer, evidence, alternatives }: Justification & { reason: string },
): ExactMigration | undefined {
  const declared = failures.filter(({ finding }) => finding.entry);
  const retired = new Map<string, Set<string>>();
  for (const { subject, finding } of declared) {
    for (const promise of finding.retires ?? []) retired.set(subject, (retired.get(subject) ?? new Set()).add(promise));
  }
  // An entry also covers dropping the promise whose loss it waives.
  const needed = withoutMoved(declared).filter(({ subject, finding }) => {
    const own = [...retired].filter(([id]) => id.startsWith(`${subject}/`));
    return !followsFrom(finding, new Map(own.map(([id, promises]) => [id.slice(subject.length + 1), promises])));
  });
  if (needed.length === 0) return undefined;

  const subjects = new Set(needed.map(({ subject }) => subject));
  const casesOf = ({ subject, finding: { workload, affects } }: Failure): string[] => {
    if (workload) return [`${subject}/${workload}`];
    // An edit of a contract needs only the cases that it concerns, and these may be named already.
    const named = [...subjects].filter((id) => id.startsWith(`${subject}/`));
    return named.length > 0 && affects?.every((name) => subjects.has(`${subject}/${name}`)) ? named : [subject];
  };
  const byCase = groupBy(
    needed.flatMap((failure) => casesOf(failure).map((id) => ({ ...failure, id }))),
    ({ id }) => id,
  );
  const cases = [...byCase.keys()];
  const entries = [...byCase].flatMap(([id, own]) =>
    withSiblingsJoined(joined(own.map(({ finding }) => finding.entry as Allowance))).map((entry) => ({ id, entry })),
  );
  const allow = [...groupBy(entries, ({ entry }) => canonicalJson(entry)).values()].map((alike): Allowance => {
    const { rule, ...rest } = (alike[0] as (typeof entries)[number]).entry;
    return { rule, cases: alike.length < cases.length ? alike.map(({ id }) => id) : undefined, ...rest };
  });
  const isRaise = allow.some(raisesBudget);
  const justification = { consumer: consumer ?? '', evidence: evidence ?? '', alternatives: alternatives ?? '' };
  const migration = {
    reason,
    cases,
    allow,
    ...((isRaise || consumer || evidence || alternatives) && { justification }),
  };
  return {
    migration,
    text: migrationText(migration),
    needsJustification: isRaise && Object.values(justification).includes(''),
  };
}

/** `movedTo` covers what arrived with the value. An entry of its own would waive its later loss at the new place. */
function withoutMoved(failures: readonly Failure[]): Failure[] {
  return [...groupBy(failures, ({ subject, finding }) => `${subject} ${finding.output}`).values()].flatMap((own) => {
    const moved = treeOf(own.flatMap(({ finding: { movedTo, location } }) => (movedTo && location ? [location] : [])));
    return own.filter(({ finding: { movedTo, location } }) => movedTo || !location || !moved.covers(location));
  });
}

/** One case's entries, with those that differ only in `items`, or only in `upTo`, as one. */
function joined(entries: Allowance[]): Allowance[] {
  const groups = groupBy(entries, ({ items, upTo, ...rest }) => canonicalJson([rest, !items, items ? upTo : !upTo]));
  return [...groups.values()].map((alike) => {
    const first = alike[0] as Allowance;
    const amounts = alike.flatMap(({ upTo }) => namedMetrics(upTo)).sort(([, a], [, b]) => a - b);
    return {
      ...first,
      items: first.items && alike.flatMap(({ items = [] }) => items),
      upTo: first.upTo && Object.fromEntries(amounts),
    };
  });
}

const FEWEST_SIBLINGS = 6;
const MEMBER = /^(\$(?:\.\w+|\[\*\])*)\.(\w+)$/;

/** Many keys that one object lost, as one path that names each: `$.a['x','y']`. */
function withSiblingsJoined(entries: Allowance[]): Allowance[] {
  const partsOf = ({ rule, path, ...rest }: Allowance): string[] | undefined =>
    rule === 'required-missing' && canonicalJson({ ...rest, output: undefined }) === '{}'
      ? MEMBER.exec(String(path))?.slice(1)
      : undefined;
  const groups = groupBy(entries, (entry) =>
    canonicalJson(partsOf(entry) ? [entry.output, partsOf(entry)?.[0]] : entry),
  );
  return [...groups.values()].flatMap((alike) => {
    const [first] = alike as [Allowance];
    if (alike.length < FEWEST_SIBLINGS || !partsOf(first)) return alike;
    return { ...first, path: `${partsOf(first)?.[0]}[${alike.map((entry) => `'${partsOf(entry)?.[1]}'`).join(', ')}]` };
  });
}

const JUSTIFICATION_PROMPT =
  ' consumer: who reads the added output, and for which decision. evidence: a link, a file or a trial result.\n' +
  ' alternatives: why removing redundancy, or keeping the limit, is worse.';

function migrationText(migration: WrittenMigration): string {
  const document = new Document(migration, { aliasDuplicateObjects: false });
  const [cases, allow, justification] = ['cases', 'allow', 'justification'].map((key) => document.get(key, true));
  if (isSeq(cases)) cases.flow = true;
  if (isSeq(allow)) for (const entry of allow.items) Object.assign(entry as object, { flow: true });
  if (justification && Object.values(migration.justification ?? {}).includes(''))
    Object.assign(justification, { commentBefore: JUSTIFICATION_PROMPT });
  return document.toString({ lineWidth: 0 });
}
