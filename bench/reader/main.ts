import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { digestOf } from '../../src/compare/digest.js';
import { lossQuestion } from '../../src/reader/losses.js';
import { withSecondOpinion } from '../../src/reader/second-opinion.js';
import { judgePairs, summarize } from '../obligations/measure.js';
import { type LabelledPair, readPairs } from '../obligations/pairs.js';

const USAGE = 'Usage: npm run bench:reader -- (--prompts FOLDER | --answers FOLDER) [--seed N] FILE';
const SAMPLE = { lossy: 40, faithful: 50, replaced: 30 };

/** An edit's file name, which also ranks it for the sample. It tells nothing of the label. */
const nameOf = ({ id }: LabelledPair, seed: string): string => `${digestOf(`${seed} ${id}`).slice(-12)}.txt`;

function sampleOf(pairs: LabelledPair[], seed: string): LabelledPair[] {
  const byName = (a: LabelledPair, b: LabelledPair): number => (nameOf(a, seed) < nameOf(b, seed) ? -1 : 1);
  return Object.entries(SAMPLE)
    .flatMap(([label, count]) =>
      pairs
        .filter((pair) => pair.label === label)
        .sort(byName)
        .slice(0, count),
    )
    .sort(byName);
}

function savePrompts(sample: LabelledPair[], seed: string, folder: string): string[] {
  mkdirSync(folder, { recursive: true });
  for (const pair of sample)
    writeFileSync(join(folder, nameOf(pair, seed)), lossQuestion(pair.before, pair.after).prompt);
  return [`Wrote ${sample.length} prompts to ${folder}. Save each answer under the same name in another folder.`];
}

/** An edit without a readable answer keeps its built-in result, as it does in the gate. */
function scoreAnswers(sample: LabelledPair[], seed: string, folder: string): string[] {
  const outcomes = judgePairs(sample).map((builtIn) => {
    const { pair } = builtIn;
    const file = join(folder, nameOf(pair, seed));
    const answer = lossQuestion(pair.before, pair.after).parse(existsSync(file) ? readFileSync(file, 'utf8') : '');
    const both = answer ? { pair, ...withSecondOpinion(pair.before, builtIn, answer.lost) } : builtIn;
    return { answer, builtIn, both, alone: { ...both, lost: both.lost.filter(({ by }) => by === 'reader') } };
  });
  return [
    `built-in rules: ${summarize(outcomes.map(({ builtIn }) => builtIn))}`,
    `reader alone: ${summarize(outcomes.map(({ alone }) => alone))}`,
    `the gate with a reader: ${summarize(outcomes.map(({ both }) => both))}`,
    `answers missing or unreadable: ${outcomes.filter(({ answer }) => !answer).length}`,
    `spans not verbatim: ${outcomes.flatMap(({ answer }) => answer?.misquoted ?? []).length}`,
  ];
}

function run(): string[] {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { prompts: { type: 'string' }, answers: { type: 'string' }, seed: { type: 'string', default: '1' } },
  });
  const sample = sampleOf(positionals.flatMap(readPairs), values.seed);
  if (sample.length === 0) throw new Error('Name a JSON Lines file of labelled edits.');
  if (values.prompts) return savePrompts(sample, values.seed, values.prompts);
  if (values.answers) return scoreAnswers(sample, values.seed, values.answers);
  throw new Error('Name a folder.');
}

try {
  console.log(run().join('\n'));
} catch (error) {
  console.error(`${error instanceof Error ? error.message : error}\n${USAGE}`);
  process.exitCode = 2;
}
