import picomatch from 'picomatch/posix.js';
import { listPath } from '../compare/align.js';
import { segmentsOf, simpleSteps, tracePath } from '../compare/jsonpath.js';
import { preview } from '../compare/preview.js';
import { containsText, proseOf, select, selectsNodes } from '../compare/select.js';
import type { View } from '../compare/view.js';
import { labelOf } from '../model/contract.js';
import type { Draft, Rated } from '../model/draft.js';
import { type Location, type LocationTree, treeOf } from '../model/location.js';
import { memoize } from '../model/memo.js';
import type { Allowance, Migration } from '../model/schemas/migration.js';
import type { Metric } from '../model/sizes.js';
import { equalValues, isEmpty, type Value, valueOfLiteral } from '../model/value.js';
import { collapseWhitespace, formatNumber } from '../model/wording.js';
import { containsPhrase } from '../rules/obligation-missing.js';
import { isBudgetRule, isWaivable, ruleOf } from '../rules/shared/registry.js';
import { asText } from '../rules/shared/requirements.js';
import type { Weakening } from '../rules/shared/weakening.js';

/** One entry of a pending migration. */
export interface Waiver {
  migration: Migration;
  entry: Allowance;
}

/** The outputs in which an entry's paths are looked up and its claims verified. */
export interface Evidence {
  base?: View;
  /** The candidate's view, then its detail outputs. */
  candidate: View[];
}

/** What migrations did in a run. */
export interface WaiverUsage {
  /** The entries that matched a finding. */
  used: Set<Allowance>;
  /** For each promise whose loss was waived, the migration that did it. */
  retired: Map<string, string>;
}

export const noWaiverUsage = (): WaiverUsage => ({ used: new Set(), retired: new Map() });

/** Whether a contract name, case id or glob selects a case. */
export function selectsCase(pattern: string, contract: string, workload: string): boolean {
  const isMatch = memoize(selectsCase, pattern, () => picomatch(pattern.replace(/\/$/, '') || '/', { dot: true }));
  return isMatch(contract) || isMatch(`${contract}/${workload}`);
}

/** `names` are the contract's name and any name it had before. */
export function waiversFor(
  migrations: readonly Migration[],
  names: readonly string[],
  workloads: readonly string[],
): Waiver[] {
  const applies = (pattern: string): boolean =>
    names.some((name) => workloads.some((workload) => selectsCase(pattern, name, workload)));
  return migrations
    .filter(({ cases }) => cases.some(applies))
    .flatMap((migration) => migration.allow.map((entry) => ({ migration, entry })));
}

export function waived<F extends Rated>(finding: F, migration: string): F {
  return { ...finding, migration, severity: finding.severity === 'note' ? 'note' : 'review', next: undefined };
}

export function waive<F extends Rated & Partial<Weakening>>(
  findings: readonly F[],
  waivers: readonly Waiver[],
  evidence: Evidence,
  usage: WaiverUsage,
): F[] {
  return findings.map((finding) => {
    const matching = !isWaivable(finding.rule) ? [] : waivers.filter(({ entry }) => matches(entry, finding, evidence));
    for (const { entry } of matching) usage.used.add(entry);
    const refusals = matching.map(
      ({ entry }) =>
        finding.blocked ??
        falseClaim(entry, finding, evidence) ??
        unquotedPart(matching, finding, evidence) ??
        shortfall(entry, matching, finding),
    );
    const accepted = matching[refusals.indexOf(undefined)];
    if (!accepted) {
      const [first] = matching;
      return first ? { ...finding, next: `${first.migration.file} does not waive it: ${refusals[0]}.` } : finding;
    }
    for (const promise of finding.retires ?? []) usage.retired.set(promise, accepted.migration.id);
    return waived(finding, accepted.migration.id);
  });
}

function matches(entry: Allowance, finding: Draft, evidence: Evidence): boolean {
  if (entry.rule !== finding.rule || entry.id !== finding.id) return false;
  if (finding.key !== undefined && !(finding.key === entry.key || finding.key.split('.').includes(entry.key ?? '')))
    return false;
  const spans = finding.rule === 'obligation-lost' ? [finding.span ?? '', ...(finding.parts ?? [])] : [];
  if (spans.length > 0 && !spans.some((span) => quotes(entry.span ?? '', span))) return false;
  if (isBudgetRule(entry.rule) && finding.budget && entry.upTo?.[finding.budget.metric] === undefined) return false;
  return entry.path === undefined || isAtOrBelow(finding, entry.path, evidence);
}

/** A sentence that lost several things is waived by an entry that quotes it, or by entries for all of them. */
function unquotedPart(matching: readonly Waiver[], finding: Draft, evidence: Evidence): string | undefined {
  const sound = matching.filter(({ entry }) => finding.parts && !falseClaim(entry, finding, evidence));
  const isQuoted = (span: string): boolean => sound.some(({ entry }) => quotes(entry.span ?? '', span));
  const part = isQuoted(finding.span ?? '') ? undefined : finding.parts?.find((span) => !isQuoted(span));
  return part && `it does not quote "${collapseWhitespace(part)}"`;
}

/** An entry may quote more of the sentence than the finding does, but never less. */
function quotes(quoted: string, span: string): boolean {
  const words = (text: string): string =>
    ` ${collapseWhitespace(text.toLowerCase().replace(/[`*"“”]|[.,;:!?](?=\s|$)/g, ' '))} `;
  return quoted === span || (words(span).trim() !== '' && words(quoted).includes(words(span)));
}

function isAtOrBelow(
  { location, path = '$', rule }: Draft,
  place: NonNullable<Allowance['path']>,
  evidence: Evidence,
): boolean {
  const label = labelOf(place);
  if (label === '$' || (!location && label === path)) return true;
  if (!label.startsWith('$'))
    return (
      location !== undefined &&
      typeof place === 'object' &&
      !('text' in place) &&
      selected(place, evidence).covers(location)
    );
  if (!location)
    return path.startsWith('$') && segmentsOf(label).every((segment, index) => segment === segmentsOf(path)[index]);
  const steps = simpleSteps(ruleOf(rule).isAboutList ? listPath(label) : label);
  if (!steps) return selected(label, evidence).covers(location);
  return steps.length <= location.length && steps.every((step, index) => step === null || step === location[index]);
}

function selected(selector: Parameters<typeof select>[1], evidence: Evidence): LocationTree<true> {
  return memoize(evidence, labelOf(selector), () => {
    const views = [...(evidence.base ? [evidence.base] : []), ...evidence.candidate.slice(0, 1)];
    return treeOf(
      views.flatMap((view) =>
        select(view, selector).flatMap(({ location }): Location[] => (location ? [location] : [])),
      ),
    );
  });
}

/** What the entry claims about the candidate that is not so. */
function falseClaim({ movedTo, to, restatedAs }: Allowance, finding: Draft, evidence: Evidence): string | undefined {
  let found: Value[] = finding.found === undefined ? [] : [finding.found];
  if (movedTo !== undefined) {
    found = memoize(evidence, `moved ${labelOf(movedTo)}`, () =>
      evidence.candidate.flatMap((view) => {
        const hasGaps = selectsNodes(view, movedTo) && tracePath(movedTo, view.json?.plain ?? null).gaps.length > 0;
        return hasGaps ? [] : select(view, movedTo).map(({ value }) => value);
      }),
    );
    const wasEmpty = /^(null|""|\[\]|\{\})$/.test(finding.before ?? '');
    if (found.length === 0) return `the candidate has nothing at ${labelOf(movedTo)}`;
    if (!wasEmpty && found.every(isEmpty)) return `the candidate's ${labelOf(movedTo)} is empty`;
  }
  if (to !== undefined) {
    const wanted = valueOfLiteral(to);
    // YAML reads an unquoted digest of digits as a number.
    const isWanted = (value: Value): boolean => equalValues(value, wanted) || asText(value) === asText(wanted);
    if (!found.some(isWanted))
      return `it declares ${preview(wanted)}, but the candidate has ${found[0] === undefined ? 'nothing' : preview(found[0])}`;
  }
  if (restatedAs !== undefined) {
    const texts = found.map(proseOf).filter(Boolean);
    const isStated =
      texts.length > 0
        ? texts.some((text) => containsPhrase(text, restatedAs))
        : evidence.candidate.some((view) => containsText(view, restatedAs));
    if (!isStated) return `the candidate does not say "${restatedAs}" there`;
  }
  return undefined;
}

/** Migrations add up, so that two increases in one branch are judged together against its base. */
export function allowedIncrease(waivers: readonly Waiver[], metric: Metric): number {
  const largest = new Map<Migration, number>();
  for (const { migration, entry } of waivers)
    largest.set(migration, Math.max(largest.get(migration) ?? 0, entry.upTo?.[metric] ?? 0));
  return [...largest.values()].reduce((sum, amount) => sum + amount, 0);
}

function shortfall(entry: Allowance, matching: readonly Waiver[], { budget }: Draft): string | undefined {
  if (!entry.upTo) return undefined;
  if (!budget) return 'no `upTo` can bound this edit';
  const allowed = allowedIncrease(matching, budget.metric);
  if (budget.increase <= allowed) return undefined;
  return `its \`upTo\` allows ${formatNumber(allowed)} ${budget.metric}, and the increase is ${formatNumber(budget.increase)}`;
}
