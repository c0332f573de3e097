import { type Static, type TSchema, Type } from '@sinclair/typebox';
import { LIMITS } from '../limits.js';
import type { RuleId, Severity } from '../rule.js';
import { TOKENIZERS } from '../sizes.js';
import {
  Argv,
  Commands,
  Count,
  closed,
  described,
  mapOf,
  Name,
  oneOf,
  optional,
  perMetric,
  StringMap,
  Text,
  Version,
  Words,
} from './parts.js';
import { ReaderSchema } from './respondent.js';

/** The build fills in the names, from the index of formats. */
const FormatName = Type.String({ enum: 'formats' });

const JsonPath = Type.String({ description: 'A JSONPath (RFC 9535). In text and Markdown, `$` is the whole output.' });
const Section = closed({ section: described(Text, 'A Markdown heading; selects it with its subsections.') });
const Pattern = closed({
  pattern: Type.String({ minLength: 1, description: 'An RE2 expression; selects each match, or its first group.' }),
});
const RequiredText = described(Text, 'Text that must occur, with runs of whitespace collapsed.');

const SELECTOR_FORMS = 'a JSONPath in quotes, {section: Heading} or {pattern: regex}';
export const Selector = Type.Union([JsonPath, Section, Pattern], { expected: SELECTOR_FORMS });
export const SelectorOrText = Type.Union([JsonPath, Section, Pattern, closed({ text: RequiredText })], {
  expected: `${SELECTOR_FORMS}, or {text: words}`,
});

const OnlyFor = optional(Type.Array(Name, { minItems: 1 }), 'The workloads this holds for; all by default.');

const Requirement = Type.Union(
  [
    JsonPath,
    Section,
    Pattern,
    closed({
      path: described(Selector, 'What must be there.'),
      equals: optional(Type.Unknown(), 'The value it must have.'),
      absent: optional(Type.Literal(true, { expected: '`true`' }), 'The path must select nothing instead.'),
      sameAs: optional(Selector, 'Another place that must hold the same value.'),
      sameIn: optional(Name, 'Another contract, whose stdout must hold the same values on the same workload.'),
      as: optional(Selector, 'Where the output of `sameIn` has them, if not at `path`.'),
      workloads: OnlyFor,
    }),
    closed({ text: RequiredText, workloads: OnlyFor }),
  ],
  { expected: 'a selector, {path, equals}, {path, sameAs}, {path, sameIn}, {path, absent: true} or {text}' },
);

const Obligation = closed({
  id: described(Name, 'Names the obligation in findings and migrations.'),
  in: optional(Selector, 'Where it must stand; the whole output by default.'),
  anyOf: Type.Array(Type.Union([Text, Pattern], { expected: 'a phrase or {pattern: regex}' }), {
    minItems: 1,
    description: 'Accepted wordings. Case is ignored and whitespace collapsed.',
    expected: 'a list of at least one phrase',
  }),
});

const Projection = closed({
  items: optional(Selector, 'The bounded list.'),
  total: optional(Selector, 'The count of all items, shown or not.'),
  returned: optional(Selector, 'The count of items shown.'),
  omitted: optional(Selector, 'The count of items left out.'),
  reaches: optional(Type.Array(SelectorOrText, { minItems: 1 }), 'What must be in the view or in the detail.'),
  detail: closed(
    {
      append: optional(Words, "Words added to the view's call."),
      args: optional(Words, "Arguments that replace the view's."),
      from: optional(Selector, 'A command line that the view prints; `cli` replaces its first word.'),
      items: optional(Selector, "The list in the detail's output, if not at the view's path."),
      format: optional(FormatName, "The detail's format, if not the view's."),
    },
    { description: 'The command that shows what the view left out: one of `append`, `args` and `from`.' },
  ),
});

const Limit = Type.Union([Count, mapOf(Count)], {
  expected: 'a whole number with no unit or separator, or a map from each workload to one',
});
const Rate = Type.Number({ minimum: 0, expected: 'a number, 0 or more, with no unit' });

const Rates = closed(perMetric(Rate));

const Budget = closed({
  max: optional(closed(perMetric(Limit)), 'Ceilings. Raising one needs a justified migration.'),
  growth: optional(
    Type.Union(
      [Type.Literal('off'), closed({ percent: optional(Rate, 'Growth allowed, if larger.'), ...perMetric(Limit) })],
      { expected: '`off`, or limits such as { percent: 1, tokens: 16 }' },
    ),
    'The increase allowed over the baseline. The default is { percent: 1, tokens: 16 }.',
  ),
  each: optional(mapOf(closed(perMetric(Count))), 'Ceilings for each value that a JSONPath selects.'),
  perUnit: optional(
    Type.Unsafe<Static<typeof Rates> & Record<string, unknown>>({
      ...Rates,
      additionalProperties: { ...Rates, expected: "a unit's limits, such as { tokens: 40 }, unless it is a metric" },
    }),
    'The increase allowed per unit of workload, or for each named unit: { todos: { tokens: 40 } }.',
  ),
  hard: optional(
    closed({ ...perMetric(Limit), source: described(Text, 'Who imposes the limit.') }),
    'An outside limit on raw stdout. Exceeding it is never waived.',
  ),
});

/** The build fills in a property for each rule that is not fixed. */
const Rules = Type.Unsafe<Partial<Record<RuleId, Severity | 'off'>>>({ ...closed({}), properties: '$ruleSeverities' });

const Selectors = Type.Array(Selector, { expected: 'a list of selectors, such as ["$.id"]' });

const ExitCode = Type.Integer({ minimum: 0, maximum: 255 });

const CommandSchema = closed(
  {
    version: optional(Version, 'The version of this file format.'),
    cli: described(Argv, 'How to start the program. It is run directly, never through a shell.'),
    args: optional(Words, 'The call that consumers make.'),
    format: described(FormatName, 'What stdout must be.'),
    header: optional(Type.Boolean(), 'For csv, tsv and table: false if the first row is not a header.'),
    delimiter: optional(
      Type.String({ pattern: '^[^\\r\\n"]+$', expected: 'a separator in quotes, such as ";" or "\\t"' }),
      'For csv and tsv, what separates the cells; for keyvalue, a key from its value.',
    ),
    decode: optional(mapOf(FormatName), 'Maps a JSONPath to the format of the strings that it selects.'),
    workloads: optional(Type.Array(Name, { uniqueItems: true }), 'The fixtures under workloads/ to run on.'),
    consumer: optional(Type.String(), 'Who reads this output, and what for.'),
    owner: optional(Type.String(), 'Who answers for this contract.'),
    renamedFrom: optional(Name, "This contract's old name, whose baseline it keeps."),
    exit: optional(
      Type.Union([ExitCode, mapOf(ExitCode)], {
        expected: 'a whole number up to 255, or a map from each workload to one',
      }),
      'The exit code; 0 by default.',
    ),
    require: optional(Type.Array(Requirement), 'What must stay in the output.'),
    schema: optional(
      Type.Union([Text, mapOf(Type.Unknown())], { expected: 'the path of a JSON Schema file, or a schema' }),
      'A JSON Schema (draft-07 or 2020-12): a path relative to this file, or the schema itself.',
    ),
    digests: optional(Selectors, 'Values that must not change at all.'),
    facts: optional(Selectors, 'Text whose ids, paths, flags, dates and counts must stay, in any wording.'),
    forms: optional(Selectors, 'Values that may change, but not their form.'),
    ordered: optional(Selectors, 'Lists, or lines, that keep their order.'),
    inputSchemas: optional(
      Type.Array(JsonPath, { expected: 'a list of JSONPaths, such as ["$.tools[*].inputSchema"]' }),
      'JSON Schemas of what a caller may send, which must keep accepting it.',
    ),
    instructions: optional(Selectors, 'Text whose obligations are found and must be kept.'),
    reader: optional(ReaderSchema, "A model's command line, which is asked what each changed instruction lost."),
    obligations: optional(Type.Array(Obligation), 'Wordings that must occur.'),
    projections: optional(Type.Array(Projection), 'Bounded views, each with its way back.'),
    inventory: optional(
      closed({ except: optional(mapOf(Text), 'The commands that need no contract, each with the reason.') }),
      'For a help page: each command on it must be called by another contract.',
    ),
    budget: optional(Budget, 'Limits on size.'),
    identity: optional(
      mapOf(Type.Union([Text, Type.Array(Text, { minItems: 1 })], { expected: 'a member name, or a list of them' })),
      "Maps a list's JSONPath to the member that identifies its items.",
    ),
    volatile: optional(Selectors, 'Values that differ from run to run; only their presence and type are compared.'),
    redact: optional(Type.Array(Text), 'RE2 expressions whose matches are never stored or shown.'),
    rules: optional(Rules, 'Severities that differ from the defaults.'),
    protocol: optional(
      oneOf(['mcp']),
      'The program is an MCP server on stdio, and each output is the result of a request.',
    ),
    request: optional(Text, 'The method to send to an MCP server, such as tools/list.'),
    params: optional(mapOf(Type.Unknown()), "The request's parameters."),
    call: optional(Text, 'The tool of an MCP server to call.'),
    arguments: optional(mapOf(Type.Unknown()), "The tool's arguments."),
    stdin: optional(Text, 'A file in the workload to read as stdin.'),
    env: optional(StringMap, 'Environment variables to set.'),
    passEnv: optional(Type.Array(Text), 'Names of variables to take from your environment.'),
    timeout: optional(
      Type.Number({ exclusiveMinimum: 0, maximum: 86_400, expected: 'a number of seconds, up to 86400, with no unit' }),
      'Seconds that a run may take; 60 by default.',
    ),
    maxOutput: optional(
      Type.Integer({ minimum: 1, maximum: LIMITS.outputBytes }),
      'Bytes of stdout after which a run is aborted; 64 MiB by default and at most.',
    ),
    tokenizer: optional(oneOf(TOKENIZERS), 'How tokens are counted; o200k_base by default.'),
    fixedPath: optional(
      Type.Boolean({ expected: 'true or false' }),
      'Give the workload copy the same path in every run.',
    ),
    save: optional(
      mapOf(Selector, { propertyNames: Name }),
      'In a step: values of its output, which later steps use as {name}.',
    ),
    build: optional(Commands, 'Commands that prepare the base for `check --live`.'),
  },
  { description: 'A call, and the promises that its stdout keeps.' },
);

/** The keys that are about the run. Every other key can also be said of stderr, or of a file. */
const RUN_KEYS = [
  'version',
  'cli',
  'args',
  'workloads',
  'renamedFrom',
  'exit',
  'projections',
  'protocol',
  'request',
  'params',
  'call',
  'arguments',
  'inventory',
  'stdin',
  'env',
  'passEnv',
  'timeout',
  'maxOutput',
  'fixedPath',
  'save',
  'build',
] as const;

const OutputSchema = Type.Omit(CommandSchema, RUN_KEYS);

const outputsOf = <T extends TSchema>(output: T) => ({
  stderr: optional(output, 'The promises that stderr keeps.'),
  files: optional(mapOf(output), 'The promises of each written file, by its path or a glob.'),
});

/** One contract, whole, as a lock stores it. */
export const ContractSchema = closed({
  ...CommandSchema.properties,
  ...outputsOf(OutputSchema),
  after: optional(Type.Array(Name), 'The steps that run before this one.'),
});

const partial = <T extends TSchema>(schema: T): T => ({ ...schema, required: [] });
const Layer = Type.Unsafe({ $ref: '#' });
const namedLayers = (layer: TSchema) =>
  mapOf(layer, { propertyNames: Name, minProperties: 1, expected: 'a map from names to their keys' });
const Off = Type.Literal(false);

/** One file's share of a contract, or a command's, a variant's or a step's. Another may hold the mandatory keys. */
export const ContractFileSchema = Type.Unsafe<ContractLayer>(
  JSON.parse(
    JSON.stringify(
      partial(
        closed(
          {
            ...CommandSchema.properties,
            ...outputsOf(partial(OutputSchema)),
            commands: optional(namedLayers(Layer), 'One contract for each entry, named FILE.COMMAND.'),
            variants: optional(
              Type.Union([namedLayers(Type.Union([Layer, Off], { expected: 'a map of keys, or false' })), Off], {
                expected: 'a map from names to their keys, or false',
              }),
              'Each command is run once for each entry. In a command, `false` leaves out one variant, or all.',
            ),
            steps: optional(namedLayers(Layer), 'Commands that run in order, in one copy of the workload.'),
          },
          { title: 'Contract', description: "The promises that a command's outputs keep." },
        ),
      ),
    ),
  ),
);

export interface ContractLayer extends Partial<Static<typeof CommandSchema>> {
  stderr?: Partial<WrittenOutput>;
  files?: Record<string, Partial<WrittenOutput>>;
  commands?: Record<string, ContractLayer>;
  variants?: Record<string, ContractLayer | false> | false;
  steps?: Record<string, ContractLayer>;
}

export type WrittenOutput = Static<typeof OutputSchema>;
export type WrittenContract = Static<typeof ContractSchema>;
export type Selector = Static<typeof Selector>;
export type Requirement = Static<typeof Requirement>;
export type Obligation = Static<typeof Obligation>;
export type Projection = Static<typeof Projection>;
export type Limit = Static<typeof Limit>;
export type Budget = Static<typeof Budget>;
