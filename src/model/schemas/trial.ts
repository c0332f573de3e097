import { type Static, Type } from '@sinclair/typebox';
import { closed, described, Name, oneOf, optional, Text, Version } from './parts.js';
import { respondentKeys } from './respondent.js';

export const Provenance = oneOf(['live', 'scripted']);

const Pattern = closed({ pattern: Type.String({ minLength: 1, description: 'An RE2 expression.' }) });

const Wordings = Type.Array(Type.Union([Text, Pattern], { expected: 'a phrase or {pattern: regex}' }), {
  minItems: 1,
  expected: 'a list of at least one phrase',
});

const Fact = closed({
  id: described(Name, 'Names the fact in the result.'),
  anyOf: optional(Wordings, 'The answer must hold one of these, as whole words. Case is ignored.'),
  noneOf: optional(Wordings, 'The answer must hold none of these.'),
  assert: optional(Text, 'What the reader must find true of the answer, and quote.'),
  critical: optional(Type.Boolean({ expected: 'true or false' }), 'If only the candidate misses it, the trial fails.'),
});

const Task = closed({
  id: described(Name, 'Names the task in the result.'),
  case: described(Text, 'The case whose output is shown, as `<contract>/<workload>`.'),
  prompt: described(Text, 'What the consumer reads on stdin. The output stands in place of {output}.'),
  facts: Type.Optional(
    Type.Array(Fact, {
      minItems: 1,
      description: 'What an answer is graded by. The consumer never sees them.',
      expected: 'a list of at least one fact, such as { id: blocked, anyOf: [T-7] }',
    }),
  ),
  good: optional(Text, 'A reference answer, which must meet every `anyOf` and `noneOf`.'),
  compare: optional(Text, "The question by which the reader compares the base's answer with the candidate's."),
  count: optional(Text, 'The kind of item that the reader lists in each answer.'),
});

const Respondent = closed(
  {
    ...respondentKeys,
    provenance: optional(Provenance, 'Whether a model answers. The default, scripted, supports no claim about one.'),
  },
  { expected: 'a map with `run`, such as { run: [llm, -m, some-model] }' },
);

export const TrialSchema = closed(
  {
    version: optional(Version, 'The version of this file format.'),
    consumer: described(Respondent, 'Who reads the outputs.'),
    reader: optional(Respondent, 'Who judges the answers, for `assert`, `compare` and `count`.'),
    repeats: optional(
      Type.Integer({ minimum: 1, maximum: 1000, expected: 'a whole number from 1 to 1000' }),
      'The number of pairs for each task; 3 by default.',
    ),
    seed: optional(Type.Integer(), 'Shuffles the order of the arms; 1 by default.'),
    tasks: Type.Array(Task, {
      minItems: 1,
      description: 'What the consumer is asked.',
      expected: 'a list of at least one task',
    }),
  },
  { title: 'Trial', description: 'Asks whether a consumer still does its job with a changed output.' },
);

export type WrittenTrial = Static<typeof TrialSchema>;
export type TrialTask = Static<typeof Task> & { facts: TrialFact[] };
export type TrialFact = Static<typeof Fact>;
export type Wording = Static<typeof Wordings>[number];
