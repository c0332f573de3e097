import { isStructured } from '../../formats/document.js';
import { readingOf } from '../../model/contract.js';
import type { ContractLayer, WrittenContract } from '../../model/schemas/contract.js';
import { canonicalJson } from '../../model/value.js';
import { inline, members, scalar } from '../../project/yaml-inline.js';
import type { Inference } from '../inference/infer.js';
import type { Noted } from '../inference/proposal.js';
import type { CommandInference } from './outputs.js';

/** The keys that say how the command is run. */
export type Invocation = Pick<
  WrittenContract,
  'cli' | 'args' | 'workloads' | 'stdin' | 'env' | 'passEnv' | 'exit' | 'fixedPath'
>;

const item = ({ value, note }: Noted<unknown>): string => `- ${inline(value)}${note ? ` # ${note}` : ''}`;

const items = (values: unknown[]): string[] => values.map((value) => item({ value }));

const commentedOut = (lines: string[]): string[] => lines.map((line) => `# ${line}`);

const under = (key: string, lines: string[]): string[] => [`${key}:`, ...lines.map((line) => `  ${line}`)];

const GROWTH_RULE = under('rules', [
  'budget-growth: review # growth below the maximum asks for a look, and does not fail',
]);

function section(key: string, lines: string[], ...comment: string[]): string[] {
  return lines.length === 0 ? [] : [...commentedOut(comment), ...under(key, lines)];
}

function volatileSection({ volatile, suggested }: Inference): string[] {
  const comment = 'These must be there, but their content is not compared.';
  if (volatile.length > 0)
    return section('volatile', [...volatile.map(item), ...commentedOut(suggested.map(item))], comment);
  return commentedOut(section('volatile', suggested.map(item)));
}

function projectionSection({ projection }: Inference): string[] {
  if (!projection) return [];
  return commentedOut([
    'The output says that it leaves something out. To check that it stays within reach,',
    'make sure that `detail` is the call that shows everything, and uncomment:',
    ...under(
      'projections',
      members(projection).map((line, index) => `${index === 0 ? '-' : ' '} ${line}`),
    ),
  ]);
}

/** The contract file, below its schema comment. */
export function contractText(
  { cli, args, fixedPath, ...setting }: Invocation,
  inference: Inference & Partial<CommandInference>,
): string {
  const narrowing = isStructured(inference)
    ? [
        'Every key that is there today must stay, keep its type and not be emptied.',
        'To protect less, name only what consumers read: "$.a" is one key, "$.a..*" all below it.',
      ]
    : ['Delete what no consumer needs; add { text: ... } for words that one does.'];
  const paragraphs = [
    [
      ...members({ cli, args, ...readingOf(inference), ...setting }),
      ...(fixedPath ? ['fixedPath: true # the output depends on the path of the folder that it runs in'] : []),
      '# consumer: Who reads this output, and what they decide from it.',
    ],
    section('require', inference.require.map(item), ...narrowing),
    section('facts', items(inference.facts), 'Every id, path, flag, date and count must stay, in any wording.'),
    section('forms', items(inference.forms), 'A value may change, but not be cut, recased or put in another notation.'),
    section('ordered', inference.ordered.map(item), 'These keep their order.'),
    section('inputSchemas', items(inference.inputSchemas ?? []), 'These must go on accepting every call.'),
    section('digests', items(inference.digests), 'These must not change at all.'),
    section('instructions', items(inference.instructions), 'These may be reworded, but must not lose an obligation.'),
    section('identity', members(inference.identity), 'List items are matched by these members, in any order.'),
    volatileSection(inference),
    projectionSection(inference),
    under('budget', [`max: ${inline({ tokens: inference.maxTokens })} # today's size, with headroom`]),
    GROWTH_RULE,
    stderrLines(inference),
    offeredFiles(inference),
  ];
  return fileText(paragraphs);
}

/** The keys of one command or step, without the comments that a file of many would repeat. */
function entryLines(keys: object, inference: Inference): string[] {
  const { format, ...reading } = readingOf(inference);
  const list = (key: string, entries: Noted<unknown>[]): string[] =>
    entries.length > 2 || entries.some(({ note }) => note)
      ? under(key, entries.map(item))
      : members({ [key]: entries.length > 0 ? entries.map(({ value }) => value) : undefined });
  const bare = (key: 'facts' | 'forms' | 'inputSchemas' | 'digests' | 'instructions'): string[] =>
    list(
      key,
      (inference[key] ?? []).map((value) => ({ value })),
    );
  const { identity, maxTokens } = inference;
  return [
    ...members({ ...keys, ...reading }),
    ...list('require', inference.require),
    ...bare('facts'),
    ...bare('forms'),
    ...list('ordered', inference.ordered),
    ...bare('inputSchemas'),
    ...bare('digests'),
    ...bare('instructions'),
    ...members({ identity: Object.keys(identity).length > 0 ? identity : undefined }),
    ...list('volatile', inference.volatile),
    ...members({ budget: { max: { tokens: maxTokens } } }),
  ];
}

const outputLines = (inference: Inference): string[] => entryLines({ format: inference.format }, inference);

function stderrLines({ stderr }: Partial<CommandInference>): string[] {
  return stderr ? under('stderr', outputLines(stderr)) : [];
}

function offeredFiles({ files = [] }: Partial<CommandInference>): string[] {
  const entries = files.flatMap(([path, inference]) => under(scalar(path), outputLines(inference)));
  return commentedOut(section('files', entries));
}

/** A command's keys, without what it inherits. `except` are the commands that its inventory leaves out. */
export function commandLines(
  keys: object,
  inference: CommandInference,
  inherited: ContractLayer,
  except?: string[],
): string[] {
  const isNew = (key: keyof ContractLayer, value: unknown): boolean =>
    !((inherited[key] ?? []) as unknown[]).some((entry) => canonicalJson(entry) === canonicalJson(value));
  const own = { ...inference };
  for (const key of ['facts', 'forms', 'digests', 'instructions'] as const)
    own[key] = inference[key].filter((selector) => isNew(key, selector));
  own.require = inference.require.filter(({ value }) => isNew('require', value)).map(({ value }) => ({ value }));
  const { format, exit } = inference;
  const differing = {
    format: format === inherited.format ? undefined : format,
    exit: exit === (inherited.exit ?? 0) ? undefined : exit,
  };
  const reasons = except?.map((name) => `${scalar(name)}: No contract yet.`) ?? [];
  return [
    ...entryLines({ ...keys, ...differing }, own),
    ...(reasons.length > 0 ? under('inventory', under('except', reasons)) : except ? ['inventory: {}'] : []),
    ...stderrLines(inference),
    ...offeredFiles(inference),
  ];
}

/** On one line, if no key takes several or has a comment. */
function entry(name: string, lines: string[]): string[] {
  const isFlat = lines.every((line) => !/^[ #]/.test(line));
  return isFlat ? [`${scalar(name)}: { ${lines.join(', ')} }`] : under(scalar(name), lines);
}

export const entryText = (name: string, lines: string[]): string => fileText([entry(name, lines)]);

/** A command's keys, then those of each variant; `false` leaves one out. */
export function variantLines(keys: object, variants: ReadonlyMap<string, string[] | false>): string[] {
  const entries = [...variants].flatMap(([name, lines]) => (lines ? entry(name, lines) : `${scalar(name)}: false`));
  return [...members(keys), ...under('variants', entries)];
}

/** A file of `commands`, below its schema comment. */
export function commandsText(head: object, commands: { name: string; lines: string[] }[]): string {
  const entries = commands.flatMap(({ name, lines }) => entry(name, lines));
  return fileText([members(head), GROWTH_RULE, under('commands', entries)]);
}

/** A file of `steps`, below its schema comment. */
export function sessionText(head: object, steps: { name: string; keys: object; inference: Inference }[]): string {
  const entries = steps.flatMap(({ name, keys, inference }) => under(scalar(name), entryLines(keys, inference)));
  return fileText([members(head), GROWTH_RULE, under('steps', entries)]);
}

function fileText(paragraphs: string[][]): string {
  return `${paragraphs.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')}\n`;
}
