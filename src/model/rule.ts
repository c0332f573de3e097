export type Severity = 'fail' | 'review' | 'note';

export const DEFAULT_SEVERITY = {
  'run-aborted': 'fail',
  'exit-changed': 'fail',
  'format-broken': 'fail',
  'required-missing': 'fail',
  'required-emptied': 'fail',
  'required-retyped': 'fail',
  'omission-undisclosed': 'fail',
  'omission-unrecoverable': 'fail',
  'schema-violated': 'fail',
  'digest-changed': 'fail',
  'obligation-missing': 'fail',
  'obligation-lost': 'fail',
  'budget-exceeded': 'fail',
  'budget-growth': 'fail',
  'budget-per-unit': 'fail',
  'hard-limit': 'fail',
  'contract-weakened': 'fail',
  'selector-unmatched': 'fail',
  'baseline-unusable': 'fail',
  'migration-unused': 'fail',
  'justification-missing': 'fail',
  'golden-stale': 'fail',
  'instruction-changed': 'review',
  'key-removed': 'review',
  'type-changed': 'review',
  'items-removed': 'review',
  'value-changed': 'review',
  'text-removed': 'review',
  'workload-changed': 'review',
  'content-added': 'note',
  'order-changed': 'note',
} as const satisfies Record<string, Severity>;

export type RuleId = keyof typeof DEFAULT_SEVERITY;

export const RULE_IDS = Object.keys(DEFAULT_SEVERITY) as RuleId[];

/** These guard the gate itself, so a contract's `rules` cannot change them. */
export const FIXED_RULES: readonly RuleId[] = [
  'hard-limit',
  'contract-weakened',
  'baseline-unusable',
  'golden-stale',
  'migration-unused',
  'justification-missing',
];

export const UNWAIVABLE_RULES: readonly RuleId[] = [
  'hard-limit',
  'golden-stale',
  'migration-unused',
  'justification-missing',
];

/** The rules that a migration waives with `upTo` and a justification. */
export const BUDGET_RULES: readonly RuleId[] = ['budget-exceeded', 'budget-growth', 'budget-per-unit'];

export const SEVERITY_RANK: Record<Severity | 'off', number> = { off: 0, note: 1, review: 2, fail: 3 };
