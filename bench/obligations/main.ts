import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { append } from '../../src/obligations/lists.js';
import { fitWeights } from './fit.js';
import { type JudgedPair, judgePairs, summarize, summarizeDetails } from './measure.js';
import { type LabelledPair, readPairs } from './pairs.js';
import { timeDetector } from './speed.js';

const USAGE = 'Usage: npm run bench:obligations -- [--cross-validate | --fit | --speed] FILE...';
const WEIGHTS_FILE = 'src/obligations/weights.json';
const FOLDS = 5;

/** One row for each file, or for each repository in it. */
function measure(files: string[]): string[] {
  const rows = new Map<string, JudgedPair[]>();
  for (const file of files) for (const own of judgePairs(readPairs(file))) append(rows, own.pair.repo ?? file, own);
  const all = [...rows.values()].flat();
  return [
    ...[...rows].map(([name, judged]) => `${name}: ${summarize(judged)}`),
    ...(rows.size > 1 ? [`all: ${summarize(all)}`] : []),
    '',
    ...summarizeDetails(all),
  ];
}

/** Judges each pair with weights fitted on the others. */
function crossValidate(pairs: LabelledPair[]): string[] {
  const judged = Array.from({ length: FOLDS }, (_, fold) =>
    judgePairs(
      pairs.filter((_, at) => at % FOLDS === fold),
      fitWeights(pairs.filter((_, at) => at % FOLDS !== fold)),
    ),
  );
  return [summarize(judged.flat())];
}

function refit(pairs: LabelledPair[]): string[] {
  writeFileSync(WEIGHTS_FILE, `${JSON.stringify(fitWeights(pairs), null, 2)}\n`);
  return [`Wrote ${WEIGHTS_FILE} from ${pairs.length} pairs.`];
}

function run(): string[] {
  const flag = { type: 'boolean' } as const;
  const { values, positionals: files } = parseArgs({
    allowPositionals: true,
    options: { 'cross-validate': flag, fit: flag, speed: flag },
  });
  if (files.length === 0) throw new Error('Name at least one JSON Lines file of labelled pairs.');
  const mode = values.fit ? refit : values.speed ? timeDetector : values['cross-validate'] ? crossValidate : undefined;
  return mode ? mode(files.flatMap(readPairs)) : measure(files);
}

try {
  console.log(run().join('\n'));
} catch (error) {
  console.error(`${error instanceof Error ? error.message : error}\n${USAGE}`);
  process.exitCode = 2;
}
