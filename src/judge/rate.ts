import { type Contract, severityOf } from '../model/contract.js';
import type { Draft, Rated } from '../model/draft.js';
import { pathOf, treeOf } from '../model/location.js';
import { type RuleId, SEVERITY_RANK } from '../model/rule.js';

/** Gives each draft its severity under `contract`, and drops those that are turned off. */
export function rate<D extends Draft>(
  drafts: readonly D[],
  contract: Pick<Contract, 'rules'> = { rules: {} },
): (D & Rated)[] {
  return drafts.flatMap((draft) => {
    const severity = severityOf(draft.rule, contract);
    if (severity === 'off') return [];
    const isCapped = draft.atMost !== undefined && SEVERITY_RANK[draft.atMost] < SEVERITY_RANK[severity];
    // V8 gives each object that starts with a spread, and then grows, a hidden class of its own.
    return Object.assign({}, draft, { severity: isCapped ? (draft.atMost ?? severity) : severity, migration: null });
  });
}

const REVIEW_RULES: readonly RuleId[] = ['key-removed', 'type-changed', 'items-removed', 'value-changed'];

export function placeOf({ location, path }: Draft, format = pathOf): string {
  return location ? format(location) : (path ?? '$');
}

export function subjectOf({ rule, span, id, key, budget, inDetail }: Draft): string {
  return [rule, span, id, key, budget?.metric, inDetail].join('\0');
}

/** One place can have several findings of a rule: two digests in a text, or one word lost from two sentences. */
function fingerprintOf(finding: Draft): string {
  const { rule, location, span, message, before } = finding;
  const isOnePerPlace = rule === 'text-removed' || (location && !span && rule !== 'digest-changed');
  const detail = rule === 'schema-violated' || rule === 'baseline-unusable' ? message : isOnePerPlace ? '' : before;
  return [subjectOf(finding), placeOf(finding), detail].join('\0');
}

/** Joins what several contracts, or several promises, found: each cause once, at its highest severity. */
export function mergeFindings(findings: readonly Rated[]): Rated[] {
  const merged = new Map<string, Rated>();
  for (const finding of findings) {
    const fingerprint = fingerprintOf(finding);
    const earlier = merged.get(fingerprint);
    const keepsEarlier =
      earlier && SEVERITY_RANK[earlier.severity] >= SEVERITY_RANK[finding.severity] && !finding.blocked;
    const kept = keepsEarlier ? earlier : finding;
    merged.set(
      fingerprint,
      earlier ? { ...kept, retires: [...(earlier.retires ?? []), ...(finding.retires ?? [])] } : finding,
    );
  }
  const all = [...merged.values()];
  const failures = all.filter(({ severity, inDetail }) => severity === 'fail' && !inDetail);
  const subtrees = treeOf(failures.flatMap(({ explains }) => (explains?.subtree ? [explains.subtree] : [])));
  const lists = treeOf(failures.flatMap(({ explains }) => (explains?.itemsOf ? [explains.itemsOf] : [])));
  return all.filter(({ rule, location, inDetail }) => {
    if (!location || inDetail || !REVIEW_RULES.includes(rule)) return true;
    return !subtrees.covers(location) && !(rule === 'items-removed' && lists.find(location)?.mark);
  });
}

/** The other edits to an instruction matter to a reviewer, who sees it once its losses are waived. */
export function withoutRemainders(findings: Rated[]): Rated[] {
  if (!findings.some(({ isRemainder }) => isRemainder)) return findings;
  const failing = new Set(
    findings
      .filter(({ rule, severity }) => rule === 'obligation-lost' && severity === 'fail')
      .map((finding) => placeOf(finding)),
  );
  return findings.filter((finding) => !(finding.isRemainder && failing.has(placeOf(finding))));
}
