import { digestOf } from '../../compare/digest.js';
import { contractNameOf } from '../../model/case-id.js';
import type { Step } from '../../model/location.js';
import { InvalidInput } from '../../model/problem.js';
import type { TrialTask, WrittenTrial } from '../../model/schemas/trial.js';
import type { Suite } from '../../pipeline/suite.js';
import { checkSelector } from '../../project/check-contract.js';
import { readNamedFile, textOf, yamlFilesIn } from '../../project/tree.js';
import { suggest } from '../../project/validate.js';
import { parseYamlFile, type YamlFile } from '../../project/yaml-file.js';
import { grade, needsAnswer, spanInPrompt } from './grade.js';

const TRIALS = 'contracts/trials';

type Source = YamlFile<WrittenTrial>;

/** A trial file with its defaults filled in, and a whole case id in each task. */
export interface Trial extends Pick<WrittenTrial, 'consumer' | 'reader'> {
  name: string;
  source: Source;
  digest: string;
  repeats: number;
  seed: number;
  tasks: TrialTask[];
}

/** Reads a trial, and refuses one whose facts could not tell a good answer from none. */
export function loadTrial(suite: Suite, name: string): Trial {
  const { tree } = suite.project;
  const files = yamlFilesIn(tree, TRIALS);
  const named = files.findLast((other) => other.name === name || other.file === name);
  if (!named) {
    const names = files.map((other) => other.name);
    throw new InvalidInput(`There is no trial ${name}. ${suggest(name, names) || `Write ${TRIALS}/${name}.yaml.`}`);
  }
  const bytes = readNamedFile(tree, named);
  const source = parseYamlFile('trial', named.file, bytes);
  const { consumer, reader, repeats = 3, seed = 1 } = source.content;
  const tasks = source.content.tasks.map((task) => ({ facts: [], ...task }));
  checkUnique(source, ['tasks'], tasks);
  for (const [index, task] of tasks.entries()) checkTask(source, ['tasks', index], task);
  return {
    name: named.name,
    source,
    digest: digestOf(textOf(bytes, named.file).replaceAll('\r\n', '\n')),
    consumer,
    reader,
    repeats,
    seed,
    tasks: tasks.map((task, index) => ({ ...task, case: caseId(suite, source, ['tasks', index, 'case'], task.case) })),
  };
}

function checkUnique(source: Source, at: Step[], entries: readonly { id: string }[]): void {
  const again = entries.findIndex(({ id }, index) => entries.findIndex((other) => other.id === id) < index);
  if (again >= 0)
    throw source.faultAt([...at, again], `Two ${at.at(-1)} have the id ${entries[again]?.id}. Rename one.`);
}

function checkTask(source: Source, at: Step[], task: TrialTask): void {
  const { id, prompt, facts } = task;
  if (!prompt.includes('{output}'))
    throw source.faultAt(
      [...at, 'prompt'],
      `The prompt of ${id} has no {output}, so every arm would read the same. Add it where the output belongs.`,
    );
  checkUnique(source, [...at, 'facts'], facts);
  for (const [index, { id: fact, anyOf = [], noneOf = [], assert }] of facts.entries()) {
    const place = [...at, 'facts', index];
    const wordings = [...anyOf, ...noneOf];
    if (wordings.length === 0 && !assert)
      throw source.faultAt(place, `The fact ${fact} has no \`anyOf\` or \`noneOf\`, and no \`assert\`. Add one.`);
    for (const wording of wordings) if (typeof wording === 'object') checkSelector(source, place, wording);
  }
  checkGood(source, at, task);

  const readerKey = task.compare ? 'compare' : task.count ? 'count' : facts.some(({ assert }) => assert) && 'assert';
  if (readerKey && !source.content.reader)
    throw source.faultAt(
      at,
      `The task ${id} has \`${readerKey}\`, which takes a reader. Add \`reader: { run: [...] }\` to the trial.`,
    );
  if (readerKey || facts.some(needsAnswer)) return;
  if (facts.length === 0)
    throw source.faultAt(at, `The task ${id} measures nothing. Add \`facts\`, \`compare\` or \`count\`.`);
  throw source.faultAt(
    [...at, 'facts'],
    `An empty answer meets every fact of ${id}. Add a fact whose \`anyOf\` only a real answer holds.`,
  );
}

/** Only the wordings are tried on it, since no call is made for a trial that may be invalid. */
function checkGood(source: Source, at: Step[], { id, facts, good }: TrialTask): void {
  const worded = facts.filter(({ anyOf, noneOf }) => anyOf || noneOf).map(({ assert: _, ...fact }) => fact);
  if (good === undefined && worded.length > 0)
    throw source.faultAt(at, `The task ${id} has no \`good\`. Add an answer that meets its facts.`);
  const missed = grade(worded, good).find(({ met }) => !met);
  if (missed) {
    const cause =
      missed.forbidden === undefined
        ? 'it holds none of `anyOf` as whole words'
        : `it says "${missed.forbidden}", which \`noneOf\` forbids`;
    throw source.faultAt(
      [...at, 'good'],
      `The \`good\` answer of ${id} misses the fact ${missed.id}: ${cause}. Correct the answer or the fact.`,
    );
  }
}

/** A contract with one case may stand for it. */
function caseId(suite: Suite, source: Source, at: Step[], written: string): string {
  const ids = suite.contracts.flatMap(({ name, contract }) =>
    contract.workloads.map((workload) => `${name}/${workload}`),
  );
  const [only, ...others] = ids.filter((id) => id === written || id.startsWith(`${written}/`));
  if (only && others.length === 0) return only;
  if (only) throw source.faultAt(at, `The contract ${written} has several cases. Name one, such as ${only}.`);
  // The gate says what is wrong with a contract that could not be read.
  const contract = contractNameOf(written);
  if (suite.names.includes(contract) && !suite.contracts.some(({ name }) => name === contract)) return written;
  throw source.faultAt(at, `There is no case ${written}. ${suggest(written, ids) || 'Write its contract first.'}`);
}

/** What is allowed, but likely to waste the calls. */
export function warningsOf({ consumer, reader, tasks }: Trial): string[] {
  const unset = [...new Set([...(consumer.passEnv ?? []), ...(reader?.passEnv ?? [])])].filter(
    (name) => process.env[name] === undefined,
  );
  const givenAway = tasks.flatMap((task) =>
    task.facts.flatMap((fact) => {
      const span = !fact.assert && spanInPrompt(task, fact);
      return span ? `The prompt of ${task.id} says "${span}", which meets its fact ${fact.id}.` : [];
    }),
  );
  return [...unset.map((name) => `\`passEnv\` names ${name}, which is not set.`), ...givenAway];
}
