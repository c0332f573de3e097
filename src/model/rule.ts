export type Severity = 'fail' | 'review' | 'note';

/** Has a member for each rule. rules/shared/registry.ts adds them, since this folder cannot import the rules. */
// biome-ignore lint/suspicious/noEmptyInterface: filled by declaration merging
export interface RuleIds {}

export type RuleId = keyof RuleIds;

export const SEVERITY_RANK: Record<Severity | 'off', number> = { off: 0, note: 1, review: 2, fail: 3 };
