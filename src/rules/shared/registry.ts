import { type RuleId, SEVERITY_RANK } from '../../model/rule.js';
import * as index from '../index.js';
import type { Rule } from './rule.js';

declare module '../../model/rule.js' {
  interface RuleIds extends Record<(typeof index)[keyof typeof index]['id'], true> {}
}

export type { RuleId };

/** In the order of their findings: the gravest first, and a list's after those in its items. */
export const RULES: readonly Rule[] = Object.values<Rule>(index).sort(
  (a, b) => SEVERITY_RANK[b.severity] - SEVERITY_RANK[a.severity] || (a.isAboutList ? 1 : 0) - (b.isAboutList ? 1 : 0),
);

const BY_ID = Object.fromEntries(RULES.map((rule) => [rule.id, rule])) as Record<RuleId, Rule>;

export const ruleOf = (id: RuleId): Rule => BY_ID[id];

/** Whether a migration waives the rule with `upTo` and a justification. */
export const isBudgetRule = (id: RuleId): boolean => ruleOf(id).waivedBy === 'upTo';

/** The contract key that a finding is about: the one that was edited, or the limit that was passed. */
export const contractKeyOf = ({ rule, key }: { rule: RuleId; key?: string }): string | undefined =>
  key ?? ruleOf(rule).limit;

/** Whether it reports an edit of a contract. */
export const isEditRule = (id: RuleId): boolean => ruleOf(id).waivedBy === 'key';

export const isWaivable = (id: RuleId): boolean => ruleOf(id).waivedBy !== 'never';
