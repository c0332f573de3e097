import { type Static, type TSchema, Type } from '@sinclair/typebox';
import { TOKENIZERS } from '../sizes.js';
import { Count, described, oneOf, optional, text, Version } from './parts.js';
import { Provenance } from './trial.js';
import { Claims } from './trial-claims.js';

const texts = (description: string) => Type.Array(Type.String(), { description });
const orNull = <T extends TSchema>(schema: T, description: string) =>
  Type.Union([schema, Type.Null()], { description });
const perArm = <T extends TSchema>(schema: T) => Type.Object({ base: schema, candidate: schema, none: schema });

const Amount = Type.Optional(Type.Number({ minimum: 0 }));
const Usage = Type.Object({ uncached: Amount, cached: Amount, output: Amount, cost: Amount });

const Receipt = Type.Object({
  executable: text('The resolved program.'),
  executableDigest: text("The digest of the program's file."),
  consumerDigest: text('The digest of the program and of the scripts that its arguments name.'),
  argv: texts('The call, with machine paths as placeholders.'),
  env: texts('The names of the environment variables; never their values.'),
  promptDigests: texts('One for each call.'),
  exit: orNull(Type.Integer(), "The last call's exit code; null when aborted."),
  stdoutDigest: text("The digest of the last call's stdout."),
  durationMs: described(Count, 'Wall time of all calls.'),
});

const ByReader = optional(Type.Literal('reader'), 'Present if the reader was asked.');

const GradedFact = Type.Object({
  id: Type.String(),
  critical: Type.Boolean(),
  met: Type.Boolean(),
  span: orNull(Type.String(), 'The words of the answer that met it, verbatim.'),
  forbidden: optional(Type.String(), 'The words of the answer that `noneOf` forbids.'),
  by: ByReader,
  verdict: optional(
    oneOf(['yes', 'no', 'unsure', 'misquoted']),
    'What the reader said of `assert`. `misquoted` is a yes whose span is not in the answer.',
  ),
});

const Raised = Type.Object({
  items: Type.Array(Type.Object({ span: text('Verbatim in the answer.'), how: oneOf(['asked', 'presented']) })),
  misquoted: described(Count, 'The items that were dropped, as their spans are not in the answer.'),
});

const Preferred = Type.Object({
  winner: oneOf(['base', 'candidate', 'tie']),
  by: ByReader,
  readings: Type.Array(
    Type.Object({
      shownFirst: oneOf(['base', 'candidate'], { description: 'The arm that was A.' }),
      choice: oneOf(['base', 'candidate', 'tie', 'misquoted']),
      span: orNull(Type.String(), 'The words of an answer that decided it, verbatim.'),
    }),
    { description: 'One for each order; none if the answers are the same, or one is missing.' },
  ),
});

const Arm = Type.Object({
  receipt: Receipt,
  tokensShown: described(Count, 'The tokens of every prompt, hops included.'),
  hops: described(Count, 'How often it was asked again with a detail output.'),
  usage: orNull(Usage, 'What the consumer reported, summed over its calls.'),
  answer: Type.String(),
  failure: optional(Type.String(), 'Why there is no answer. Every fact is then missed.'),
  stderr: optional(Type.String(), 'The end of stderr, after a failure.'),
  facts: Type.Array(GradedFact),
  raised: optional(Raised, "What the reader listed for the task's `count`."),
});

const Comparison = Type.Object({
  overlap: Type.Number({ description: 'The Jaccard index of the facts that the base and the candidate met.' }),
  lost: texts('The facts that only the base met.'),
  gained: texts('The facts that only the candidate met.'),
  tokens: Type.Integer({ description: 'The change in tokens shown. A saving is negative.' }),
  usage: orNull(oneOf(['fell', 'rose', 'same', 'mixed']), 'How reported usage changed; null if it is not comparable.'),
});

const Pair = Type.Object({
  task: Type.String(),
  repeat: described(Count, 'From 1.'),
  order: Type.Array(oneOf(['base', 'candidate', 'none']), { description: 'The order in which the arms ran.' }),
  valid: Type.Boolean({ description: 'False only for a fault of the harness.' }),
  fault: optional(Type.String(), 'That fault.'),
  arms: Type.Partial(perArm(Arm), { description: 'A valid pair has all three.' }),
  comparison: optional(Comparison, 'The candidate against the base, in a valid pair.'),
  preferred: optional(Preferred, "The better answer by the task's `compare`."),
});

const FactSummary = Type.Object({
  id: Type.String(),
  task: Type.String(),
  critical: Type.Boolean(),
  class: oneOf(['discriminating', 'inverse', 'both-pass', 'both-fail'], { description: 'The candidate against none.' }),
  met: described(perArm(Count), 'In how many pairs each arm met it.'),
  pairs: Count,
});

const Worth = Type.Object({
  passRate: described(perArm(Type.Number()), 'The share of the facts that each arm met.'),
  benefit: Type.Number({ description: "The candidate's pass rate less that of none." }),
  perThousandTokens: orNull(Type.Number(), 'The benefit for each 1,000 tokens that the output adds to a prompt.'),
  tasksImproved: Count,
  tasks: Count,
  label: oneOf(['effective', 'marginal', 'ineffective', 'harmful']),
});

const TriedCase = Type.Object({
  id: Type.String(),
  workloadDigest: Type.String(),
  base: text("The digest of the baseline's output and details, without volatile values."),
  candidate: text('The same for the candidate.'),
  tokenizer: oneOf(TOKENIZERS),
  differences: texts('What else differs between the two sides: keys of the call, or the workload.'),
});

const Protocol = Type.Object({
  trialDigest: text('The digest of the trial file.'),
  provenance: Provenance,
  readerProvenance: optional(Provenance, 'Whether a model judged the answers, if there is a reader.'),
  repeats: Count,
  seed: Type.Integer(),
  tasks: Type.Array(
    Type.Object({
      id: Type.String(),
      case: Type.String(),
      compare: Type.Optional(Type.String()),
      count: Type.Optional(Type.String()),
    }),
  ),
  cases: Type.Array(TriedCase),
});

export const TrialResultSchema = Type.Object(
  {
    version: described(Version, 'The version of this format. Fields may be added within a version.'),
    name: text("The trial's name."),
    protocolDigest: text('The digest of `protocol`. Results with different digests are never pooled.'),
    protocol: Protocol,
    baseline: text('What the candidate was compared with.'),
    reader: optional(
      Type.Pick(Receipt, ['executable', 'executableDigest', 'consumerDigest', 'argv', 'env']),
      'The reader that was run.',
    ),
    warnings: texts('What deserves a look.'),
    pairs: Type.Array(Pair),
    facts: Type.Array(FactSummary),
    claims: Claims,
    worth: orNull(Worth, 'Whether the output is worth its tokens; null without a graded fact.'),
    conclusion: text('The strongest claim that the data supports.'),
    resumed: described(Count, 'How many arms were taken from an earlier run.'),
    savedAs: text('Where this result is kept, relative to the project root.'),
    checksum: text('The digest of all other fields, which shows damage or an edit.'),
  },
  { title: 'Trial result', description: 'What `contract trial --json` prints.' },
);

export type TrialResult = Static<typeof TrialResultSchema>;
export type Protocol = Static<typeof Protocol>;
export type TriedCase = Static<typeof TriedCase>;
export type Pair = Static<typeof Pair>;
export type ArmName = Pair['order'][number];
export type Arm = Static<typeof Arm>;
export type ArmComparison = Static<typeof Comparison>;
export type GradedFact = Static<typeof GradedFact>;
export type Raised = Static<typeof Raised>;
export type Preferred = Static<typeof Preferred>;
export type FactSummary = Static<typeof FactSummary>;
export type Usage = Static<typeof Usage>;
export type Worth = Static<typeof Worth>;
