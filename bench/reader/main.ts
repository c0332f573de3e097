import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { digestOf } from '../../src/compare/digest.js';
import { lossQuestion } from '../../src/reader/losses.js';
import { type Pair, readPairs, touchesLabel } from '../obligations/pairs.js';

const USAGE = 'Usage: npm run bench:reader -- (--prompts FOLDER | --answers FOLDER) [--seed N] FILE';
const SAMPLE = { lossy: 40, faithful: 50, replaced: 30 };

/** An edit's file name, which also ranks it for the sample. It tells nothing of the label. */
const nameOf = ({ id }: Pair, seed: string): string => `${digestOf(`${seed} ${id}`).slice(-12)}.txt`;

function sampleOf(pairs: Pair[], seed: string): Pair[] {
  const byName = (a: Pair, b: Pair): number => (nameOf(a, seed) < nameOf(b, seed) ? -1 : 1);
  return Object.entries(SAMPLE)
    .flatMap(([label, count]) =>
      pairs
        .filter((pair) => pair.label === label)
        .sort(byName)
        .slice(0, count),
    )
    .sort(byName);
}

function savePrompts(sample: Pair[], seed: string, folder: string): string[] {
  mkdirSync(folder, { recursive: true });
  for (const pair of sample)
    writeFileSync(join(folder, nameOf(pair, seed)), lossQuestion(pair.before, pair.after).prompt);
  return [`Wrote ${sample.length} prompts to ${folder}. Save each answer under the same name in another folder.`];
}

function scoreAnswers(sample: Pair[], seed: string, folder: string): string[] {
  const outcomes = sample.map((pair) => {
    const file = join(folder, nameOf(pair, seed));
    const answer = existsSync(file)
      ? lossQuestion(pair.before, pair.after).parse(readFileSync(file, 'utf8'))
      : undefined;
    const spans = answer?.lost.map(({ span }) => span) ?? [];
    const isLocated = spans.some((span) =>
      touchesLabel(pair, pair.before.indexOf(span), pair.before.indexOf(span) + span.length),
    );
    return { label: pair.label, answer, spans, isLocated };
  });
  return [
    ...Object.keys(SAMPLE).map((label) => {
      const own = outcomes.filter((outcome) => outcome.label === label);
      const located =
        label === 'lossy' ? `, ${own.filter(({ isLocated }) => isLocated).length} at a labelled place` : '';
      return `${label}: ${own.filter(({ spans }) => spans.length > 0).length} of ${own.length} with a loss${located}`;
    }),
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
