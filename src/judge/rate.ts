import { withoutShared } from '../compare/multiset.js';
import { contentKey } from '../compare/similarity.js';
import type { Contract } from '../model/contract.js';
import type { Draft, Rated } from '../model/draft.js';
import { explainedBy } from '../model/draft.js';
import { pathOf } from '../model/location.js';
import { SEVERITY_RANK } from '../model/rule.js';
import { editedWords } from '../model/wording.js';
import { ruleOf } from '../rules/shared/registry.js';
import { severityOf } from '../rules/shared/rule.js';

/** Gives each draft its severity under `contract`, and drops those that are turned off. */
export function rate<D extends Draft>(
  drafts: readonly D[],
  contract: Pick<Contract, 'rules'> = { rules: {} },
): (D & Rated)[] {
  return drafts.flatMap((draft) => {
    const rule = ruleOf(draft.rule);
    const written = severityOf(rule, contract);
    const severity = rule.isBlocking && written !== 'fail' ? 'review' : written;
    if (severity === 'off') return [];
    const isCapped = draft.atMost !== undefined && SEVERITY_RANK[draft.atMost] < SEVERITY_RANK[severity];
    // V8 gives each object that starts with a spread, and then grows, a hidden class of its own.
    return Object.assign({}, draft, { severity: isCapped ? (draft.atMost ?? severity) : severity, migration: null });
  });
}

export function placeOf({ location, path }: Draft, format = pathOf): string {
  return location ? format(location) : (path ?? '$');
}

export function subjectOf({ rule, span, id, key, budget, inDetail, output }: Draft): string {
  return [rule, span, id, key, budget?.metric, inDetail, output].join('\0');
}

/** One place can have several findings of a rule: two digests in a text, or one word lost from two sentences. */
function fingerprintOf(finding: Draft): string {
  const { distinctBy = finding.location && !finding.span ? 'path' : 'before' } = ruleOf(finding.rule);
  return [subjectOf(finding), placeOf(finding), distinctBy === 'path' ? '' : finding[distinctBy]].join('\0');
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
      earlier
        ? {
            ...kept,
            retires: [...(earlier.retires ?? []), ...(finding.retires ?? [])],
            lost: allLost(earlier, finding),
          }
        : finding,
    );
  }
  const all = [...merged.values()];
  const failures = all.filter(({ severity, inDetail }) => severity === 'fail' && !inDetail);
  const subtrees = explainedBy(failures, 'subtree');
  const lists = explainedBy(failures, 'itemsOf');
  return all.filter(({ rule, location, inDetail, isUncovered }) => {
    if (!location || inDetail || !isUncovered || ruleOf(rule).severity === 'note') return true;
    return !subtrees.covers(location) && !(ruleOf(rule).isAboutList && lists.find(location)?.mark);
  });
}

/** Two promises may protect different items of one list. */
function allLost({ lost: first }: Draft, { lost: second }: Draft): Draft['lost'] {
  if (!first || !second) return first ?? second;
  const [, others] = withoutShared(first.items, second.items, contentKey);
  return { ...first, items: [...first.items, ...others] };
}

/** What a finding says beyond its rule and its place, for the rules whose findings at one path can say different things. */
export function gistOf({
  rule,
  message,
  before,
  after,
  span,
}: Pick<Draft, 'rule' | 'message' | 'before' | 'after' | 'span'>): string {
  const { distinctBy, isAboutWords } = ruleOf(rule);
  if (distinctBy === 'message') return message;
  return isAboutWords && span === undefined ? editedWords(before, after) : '';
}
