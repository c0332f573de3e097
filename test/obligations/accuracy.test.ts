import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fails, isCaught, judgePairs } from '../../bench/obligations/measure.js';
import { readPairs } from '../../bench/obligations/pairs.js';
import WEIGHTS from '../../src/obligations/weights.json' with { type: 'json' };
import { REPO } from '../support/project.js';

const filesIn = (folder, extension) =>
  readdirSync(join(REPO, folder), { recursive: true })
    .filter((file) => file.endsWith(extension))
    .map((file) => join(REPO, folder, file));

test('of the held-out pairs, 85% of the lossy are caught and at most 12% of the faithful fail', () => {
  const judged = judgePairs(filesIn('bench/obligations/held-out', '.jsonl').flatMap(readPairs));
  const share = (label, counts) => {
    const labelled = judged.filter(({ pair }) => pair.label === label);
    return labelled.filter(counts).length / labelled.length;
  };
  expect(share('lossy', isCaught)).toBeGreaterThanOrEqual(0.85);
  expect(share('faithful', fails)).toBeLessThanOrEqual(0.12);
});

test('each mistake that real documents invite is avoided', () => {
  const pairs = readPairs(join(REPO, 'bench/obligations/documents.jsonl'));
  // With a `repo`, a pair has to fail at its label.
  const judged = judgePairs(pairs.map((pair) => ({ ...pair, repo: 'invented' })));
  const resultOf = (own) => {
    if (fails(own)) return isCaught(own) ? 'lossy' : 'fails elsewhere';
    return own.pair.label === 'replaced' && own.replaced.length > 0 ? 'replaced' : 'faithful';
  };
  expect(judged.map((own) => `${own.pair.id} ${resultOf(own)}`)).toEqual(
    pairs.map(({ id, label }) => `${id} ${label}`),
  );
});

test('every weight belongs to a test and a fact that the source still has', () => {
  const source = filesIn('src/obligations', '.ts')
    .map((file) => readFileSync(file, 'utf8').replace(/\/\*\*.*?\*\/|^\s*\/\/.*?$/gms, ''))
    .join('\n');
  const strings = new Set(source.match(/(?<=')\w+(?=')/g));
  const names = new Set(source.match(/\w+/g));
  // Any word can be lost or gained.
  const named = Object.keys(WEIGHTS).filter((feature) => !/^(?:gone|new):/.test(feature));
  const orphans = named.filter((feature) => {
    const [family, fact] = feature.split(/[.=>]/);
    return !strings.has(family) || (fact !== undefined && !names.has(fact));
  });
  expect(orphans).toEqual([]);
});
