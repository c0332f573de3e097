import { type Static, Type } from '@sinclair/typebox';
import { OBLIGATION_KINDS } from '../obligation.js';
import { METRICS } from '../sizes.js';
import { VERDICTS } from '../verdict.js';
import { BudgetReview, Display } from './explanation.js';
import { Allowance, Justification } from './migration.js';
import { Count, described, oneOf, optional, perMetric, RuleName, text, Version } from './parts.js';
import { TrialEvidence } from './trial-claims.js';

const maybeText = (description: string) => optional(Type.String(), description);

const Verdict = oneOf(VERDICTS, { description: 'The worst outcome.' });
const Place = {
  file: maybeText('The file to look at, relative to the project root.'),
  line: optional(Count, 'The line in that file.'),
};

export const Sizes = Type.Required(Type.Object(perMetric(Count)));

const Problem = Type.Object({
  message: text('The cause and the next step.'),
  ...Place,
  case: maybeText('The case that could not be checked.'),
});

const LineRange = Type.Array(Count, { minItems: 2, maxItems: 2 });

const Rename = Type.Object({ from: Type.String(), to: Type.String() });

const Finding = Type.Object({
  rule: described(RuleName, 'The rule that was broken.'),
  severity: oneOf(['fail', 'review', 'note'], { description: 'A waived finding is `review`.' }),
  path: text('Where in the output: a JSONPath, or a selector such as `{section: Next}`. `$` is all of it.'),
  output: maybeText('The output that it is about, if not stdout: `stderr`, or a file.'),
  message: text('What happened.'),
  next: maybeText('What to do about it.'),
  migration: Type.Union([Type.String(), Type.Null()], { description: 'The id of the migration that waives it.' }),
  count: optional(Count, 'How often it repeats over the items of an array, or within an instruction.'),
  cause: maybeText('The same for all findings of the report that one change explains.'),
  item: maybeText('The identity of the list item that it lies in; with `count`, of the first.'),
  items: optional(Type.Array(Type.String()), 'With `count`: the identities of the first 20 items.'),
  namedPath: maybeText("`path` with the item's identity for its index. It is for people, and no JSONPath."),
  left: optional(Type.Array(Type.String()), 'For a finding about a list: the first 20 items that left it, by name.'),
  added: optional(Type.Array(Type.String()), 'For a list that gained items: the first 20, by name.'),
  renamedItems: optional(Type.Array(Rename), 'Of the items in `left`, those that seem to be there under another name.'),
  renamed: optional(Rename, 'The likely rename of a key that explains it.'),
  before: maybeText('Evidence from the baseline, shortened.'),
  after: maybeText('Evidence from the candidate, shortened.'),
  afterIsStderr: optional(Type.Boolean(), 'Whether `after` quotes stderr in place of the output.'),
  kind: optional(oneOf(OBLIGATION_KINDS), 'The kind of obligation that was lost.'),
  span: maybeText("What was lost or replaced, verbatim from the baseline's text."),
  lines: optional(LineRange, "Its first and last line in the baseline's instruction, counted from 1."),
  heading: maybeText('The heading above it.'),
  by: optional(Type.Literal('reader'), "Present if the contract's reader found the loss."),
  parts: optional(
    Type.Array(Type.String()),
    'The words of `span` that were lost. A migration may quote each in place of the whole.',
  ),
  suspects: optional(
    Type.Array(Type.Object({ kind: oneOf(OBLIGATION_KINDS), span: Type.String(), lines: Type.Optional(LineRange) })),
    'Obligations that may have been lost, the likeliest first.',
  ),
  id: maybeText('The id of a declared obligation.'),
  key: maybeText('The contract key concerned.'),
  contract: maybeText('The contract, for a finding that is not about one case.'),
  budget: optional(
    Type.Object({
      metric: oneOf(METRICS),
      limit: Type.Number({ description: 'The limit that was passed.' }),
      measured: Type.Number({ description: 'What was held against the limit: a size, a growth or a cost per unit.' }),
      increase: Type.Number({ description: "The increase over the baseline, which a migration's `upTo` must allow." }),
    }),
    'The figures of a budget finding.',
  ),
  review: optional(BudgetReview, 'For a budget failure or a justified increase: what grew, and what could go.'),
  ...Place,
});

const Receipt = Type.Object({
  executable: text('The resolved program.'),
  executableDigest: text("The digest of the program's file."),
  argv: Type.Array(Type.String(), { description: 'The call, with machine paths as placeholders.' }),
  env: Type.Array(Type.String(), { description: 'The names of the environment variables; never their values.' }),
  workloadDigest: text("The digest of the workload's files and settings."),
  exit: Type.Union([Type.Integer(), Type.Null()], { description: 'The exit code; null when aborted.' }),
  stdoutDigest: text('The digest of stdout as it would be recorded.'),
  durationMs: described(Count, 'Wall time.'),
});

const ChangesetEntry = Type.Object({
  type: oneOf(['ADD', 'REMOVE', 'UPDATE']),
  output: Type.Optional(Type.String()),
  path: Type.String(),
  oldValue: Type.Optional(Type.Unknown()),
  value: Type.Optional(Type.Unknown()),
});

const CaseReport = Type.Object({
  id: text('`<contract>/<workload>`.'),
  verdict: Verdict,
  change: oneOf(['identical', 'presentation', 'content', 'new'], {
    description: '`presentation`: the bytes differ, but decode to the same value.',
  }),
  base: Type.Union([Sizes, Type.Null()], { description: "The baseline's sizes; null without a baseline." }),
  candidate: Type.Union([Sizes, Type.Null()], {
    description: "The candidate's sizes; null if it did not finish, or is broken and past 16 MiB.",
  }),
  tokenChange: optional(
    Type.Object({ whitespace: Type.Integer(), content: Type.Integer() }),
    'The change in tokens, split by cause. A saving is negative.',
  ),
  receipt: Type.Partial(Receipt, { description: 'What was run; empty if nothing was.' }),
  findings: Type.Array(Finding, { description: 'Failures first.' }),
  changeset: optional(Type.Array(ChangesetEntry), 'What changed, for display. Verdicts do not depend on it.'),
  changesetOmitted: optional(Count, 'How many changes the changeset leaves out.'),
  display: optional(Display, 'What the HTML report shows. Only in a report that is written to a file.'),
});

const MigrationReport = Type.Object({
  id: text("The migration file's name."),
  file: text('The migration file.'),
  reason: text("The author's reason."),
  cases: Type.Array(Type.String(), { description: 'The cases it names.' }),
  justification: Type.Optional(Justification),
  trial: optional(TrialEvidence, "The trial's result that `evidence` names, if it is about these outputs."),
  entries: Type.Array(
    Type.Object({
      allow: Allowance,
      line: Count,
      used: Type.Boolean({ description: 'Whether it matched a finding of this run.' }),
    }),
  ),
});

export const ReportSchema = Type.Object(
  {
    version: described(Version, 'The version of this format. Fields may be added within a version.'),
    verdict: Verdict,
    baseline: optional(
      Type.Object({
        kind: oneOf(['golden', 'git', 'live', 'cli', 'file', 'none']),
        name: text('The folder, ref, command or file.'),
        commit: maybeText('The merge base.'),
      }),
      'What the candidate was compared with.',
    ),
    cli: maybeText('The command line that `--cli` started the candidate with.'),
    errors: Type.Array(Problem, { description: 'Why something is invalid.' }),
    warnings: Type.Array(Problem, { description: 'What deserves a look but changes no verdict.' }),
    findings: Type.Array(Finding, { description: 'Findings about a contract or a migration, not one case.' }),
    cases: Type.Array(CaseReport, { description: 'Every selected case, whatever happened to it.' }),
    migrations: Type.Array(MigrationReport, { description: 'The pending migrations.' }),
    unchecked: Type.Array(
      Type.Object({ rule: RuleName, contract: Type.Optional(Type.String()), reason: Type.String() }),
      { description: 'Rules that this run could not judge.' },
    ),
    shard: optional(
      Type.Object({
        index: Count,
        count: Count,
        suite: text('A digest of the working tree, the contracts and the filters, equal in all shards of one run.'),
        judgesMigrations: Type.Boolean({ description: 'Whether all shards together can judge `migration-unused`.' }),
      }),
      'Which part of a sharded run this is.',
    ),
    recorded: optional(
      Type.Object({ written: Type.Array(Type.String()), removed: Type.Array(Type.String()) }),
      'The files that `update` or `migrate` changed.',
    ),
  },
  { title: 'Report', description: 'The result of a check.' },
);

export type Report = Static<typeof ReportSchema>;
export type CaseReport = Static<typeof CaseReport>;
export type Finding = Static<typeof Finding>;
export type Problem = Static<typeof Problem>;
export type Receipt = Static<typeof Receipt>;
export type ChangesetEntry = Static<typeof ChangesetEntry>;
export type MigrationReport = Static<typeof MigrationReport>;
export type Unchecked = Report['unchecked'][number];
