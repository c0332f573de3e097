import { type Static, Type } from '@sinclair/typebox';
import { Selector, SelectorOrText } from './contract.js';
import { closed, described, optional, perMetric, RuleName, Text, Version } from './parts.js';

export const Allowance = closed({
  rule: described(RuleName, 'The rule whose findings this entry waives.'),
  path: optional(SelectorOrText, 'Waives findings at or below this place.'),
  span: optional(Text, 'The lost obligation, as the finding quotes it.'),
  id: optional(Text, 'The id of a declared obligation.'),
  key: optional(Text, 'The contract key that was edited.'),
  upTo: optional(
    closed(perMetric(Type.Number({ minimum: 0 })), { minProperties: 1, expected: 'limits, such as { tokens: 300 }' }),
    'The largest increase over the baseline that this entry allows.',
  ),
  movedTo: optional(Selector, 'Where the value is now; verified in the candidate.'),
  to: optional(Type.Unknown(), 'The new value; verified in the candidate.'),
  restatedAs: optional(Text, 'The new wording; verified in the candidate.'),
});

export const Justification = closed({
  consumer: optional(Type.String(), 'Who reads the added output, and which decision it supports.'),
  evidence: optional(Type.String(), "A link, a file, or a trial's result."),
  alternatives: optional(Type.String(), 'Why removing redundancy, or keeping the limit, is worse.'),
});

export const MigrationSchema = closed(
  {
    version: optional(Version, 'The version of this file format.'),
    reason: described(Text, 'Why the change is made, for the reviewer.'),
    cases: Type.Array(Text, {
      minItems: 1,
      description: 'Contract names, case ids or globs.',
      expected: 'a list of contract names, case ids or globs',
    }),
    allow: Type.Array(Allowance, {
      minItems: 1,
      description: 'The findings to waive.',
      expected: 'a list of at least one entry, such as { rule: required-missing, path: "$.history" }',
    }),
    justification: optional(Justification, 'Needed for any budget increase.'),
  },
  { title: 'Migration', description: 'A declared change to an output or a contract. It works once.' },
);

export type Allowance = Static<typeof Allowance>;
export type Justification = Static<typeof Justification>;
export type WrittenMigration = Static<typeof MigrationSchema>;

export interface Migration extends WrittenMigration {
  id: string;
  file: string;
  /** The line of each entry of `allow`. */
  lines: number[];
}
