import { type Static, Type } from '@sinclair/typebox';
import { Selector, SelectorOrText } from './contract.js';
import { closed, described, Name, optional, perMetric, RuleName, Text, Version } from './parts.js';

const Cases = Type.Array(Text, { minItems: 1, expected: 'a list of contract names, case ids or globs' });

const Elsewhere = closed({
  contract: optional(Name, 'Another contract; this one by default.'),
  output: optional(
    Text,
    "`stdout`, `stderr` or a file. By default the entry's own output, or another contract's stdout.",
  ),
  path: optional(Selector, 'The place in that output; all of it by default.'),
});

export const Allowance = closed({
  rule: described(RuleName, 'The rule whose findings this entry waives.'),
  cases: optional(Cases, "The cases that this entry is for, in place of the migration's."),
  output: optional(Text, 'The output that it is about: `stderr`, or a file. Stdout by default.'),
  path: optional(SelectorOrText, 'Waives findings at or below this place; with `items`, only at it.'),
  items: optional(
    Type.Array(Type.String({ asTyped: true, expected: "an item's identity or digest" }), { minItems: 1 }),
    'The items that left the list, or that the finding lies in: each by its identity, else by its digest.',
  ),
  span: optional(Text, 'The lost obligation, as the finding quotes it.'),
  id: optional(Text, 'The id of a declared obligation.'),
  key: optional(Text, 'The contract key that was edited.'),
  promise: optional(Type.Unknown(), 'The entry under `key` that the edit is about, as the contract wrote it.'),
  upTo: optional(
    closed(perMetric(Type.Number({ minimum: 0 })), { minProperties: 1, expected: 'limits, such as { tokens: 300 }' }),
    'The largest increase over the baseline that this entry allows.',
  ),
  movedTo: optional(
    Type.Union([...Selector.anyOf, Elsewhere], { expected: 'a selector, or {contract, path}' }),
    "Where the value is now. It is compared with the baseline's.",
  ),
  to: optional(Type.Unknown(), 'The new value, or its digest; verified in the candidate.'),
  became: optional(Text, 'The new type, or the change of form, in the words of the finding; verified too.'),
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
    cases: optional(Cases, 'Contract names, case ids or globs. Needed unless every entry has its own.'),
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
  cases: string[];
  file: string;
  /** The line of each entry of `allow`. */
  lines: number[];
}
