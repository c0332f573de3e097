import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { compareInstructions } from '../../src/obligations/compare.js';
import { gatherEvidence } from '../../src/obligations/evidence.js';
import { weigh } from '../../src/obligations/weigh.js';
import { fitWeights } from './fit.js';
import { judge, type Outcome, summarize, summarizeKinds } from './measure.js';
import { type Pair, readPairs } from './pairs.js';
import { timeDetector } from './speed.js';

const USAGE = 'Usage: npm run bench:obligations -- [--cross-validate | --fit | --speed] FILE...';
const WEIGHTS_FILE = 'src/obligations/weights.json';
const FOLDS = 5;

function measure(files: string[]): string[] {
  const detect = ({ before, after }: Pair): string[] => compareInstructions(before, after).lost.map(({ span }) => span);
  const byFile = files.map((file) => ({ file, outcomes: judge(readPairs(file), detect) }));
  const all = byFile.flatMap(({ outcomes }) => outcomes);
  return [
    ...byFile.map(({ file, outcomes }) => `${file}: ${summarize(outcomes)}`),
    ...(files.length > 1 ? [`all: ${summarize(all)}`] : []),
    '',
    ...summarizeKinds(all),
  ];
}

/** Judges each pair with weights fitted on the others, and by hard rules: any difference that is called clear. */
function crossValidate(pairs: Pair[]): string[] {
  const outcomes = Array.from({ length: FOLDS }, (_, fold): Outcome[] => {
    const weights = fitWeights(pairs.filter((_, at) => at % FOLDS !== fold));
    return judge(
      pairs.filter((_, at) => at % FOLDS === fold),
      ({ before, after }) => weigh(before, gatherEvidence(before, after), weights).lost.map(({ span }) => span),
    );
  }).flat();
  const byRules = judge(pairs, ({ before, after }) =>
    gatherEvidence(before, after).flatMap(({ clear, span }) => (clear ? before.slice(span.start, span.end) : [])),
  );
  return [`weighted evidence: ${summarize(outcomes)}`, `hard rules:        ${summarize(byRules)}`];
}

function refit(pairs: Pair[]): string[] {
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
