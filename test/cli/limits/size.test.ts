import { expect, test } from 'vitest';
import { detectReading } from '../../../src/formats/detect.js';
import { LIMITS } from '../../../src/model/limits.js';
import { judged } from '../../support/judge.js';
import { briefly, catContract, Project } from '../../support/project.js';

const heapOf = (megabytes) => ({ env: { NODE_OPTIONS: `--max-old-space-size=${megabytes}` } });
const zeros = (count, last = 0) => `[${'0,'.repeat(count - 1)}${last}]`;

test('64 MiB is recorded under a 1 GB heap, and one byte more is refused', () => {
  const out = `"${'x'.repeat(LIMITS.outputBytes - 2)}"`;
  const project = new Project().write({ 'contracts/tool.yaml': catContract(), out }).must('update', heapOf(1024));
  expect(JSON.parse(project.read('golden/tool/contract.lock.json')).cases.default.sizes.bytes).toBe(LIMITS.outputBytes);

  project.write({ out: `${out}\n` });
  expect(briefly(project.report('check', heapOf(1024)))).toEqual(['fail run-aborted $']);
  expect(project.report('diff', 'out', 'out').errors).toMatchObject([{ message: expect.stringContaining('64 MiB') }]);
});

test('64 MiB of tiny values is invalid under a 1 GB heap', () => {
  const project = new Project().write({ 'contracts/tool.yaml': catContract(), out: zeros(LIMITS.outputBytes / 2 - 1) });
  expect(project.report('update', heapOf(1024))).toMatchObject({
    exit: 2,
    errors: [{ message: expect.stringContaining('more than 6,000,000 values') }],
  });
});

test('a format other than JSON is refused past 16 MiB, and is then not guessed', async () => {
  const out = `<?xml version="1.0"?><a>${'x'.repeat(LIMITS.largeBytes)}</a>`;
  await expect(judged({ format: 'xml' }, undefined, out)).rejects.toThrow('The XML has more than 16,777,216 bytes');
  expect(detectReading([out]).format).toBe('text');
});

const LONG = LIMITS.comparedItems + 1;

test.each([
  ['items', {}, () => [zeros(LONG), zeros(LONG, 1)], 'A list that changed has more than 2,000,000 items'],
  ['lines', { format: 'text' }, () => [`${'\n'.repeat(LONG)}a`, 'b'], 'more than 2,000,000 lines'],
  ['selected values', { volatile: ['$[*]'] }, () => [undefined, zeros(LIMITS.places + 1)], 'reaches more than'],
  ['faults', { schema: { items: false } }, () => [undefined, zeros(LIMITS.differences + 1)], 'in more than 1,000,000'],
])('too many %s are refused', async (_, keys, outputs, message) => {
  await expect(judged(keys, ...outputs())).rejects.toThrow(message);
});

test('memory follows the cases in flight: 20 changed outputs of 2 MB pass through a heap of 40 MB', () => {
  const workloads = Array.from({ length: 20 }, (_, index) => `w${index}`);
  const contract = catContract({ format: 'text', workloads, budget: { growth: 'off' } });
  const project = new Project().write({ 'contracts/tool.yaml': contract, out: 'short\n' });
  for (const name of workloads) project.write({ [`workloads/${name}.yaml`]: {} });
  project.must('update').write({ out: `a line that the report quotes\n${'='.repeat(2_000_000)}\n` });

  const { exit, cases } = project.report('check', '--jobs', '1', heapOf(40));

  expect([exit, cases.filter(({ verdict }) => verdict === 'review').length]).toEqual([0, 20]);
});

test('a long text that differs only in whitespace is still the same text', async () => {
  const lines = Array.from({ length: 40_000 }, (_, index) => `w${index}`);
  expect(await judged({ format: 'text' }, lines.join('\n'), lines.join(' \r\n'))).toEqual([]);
  expect(await judged({ format: 'text' }, lines.join('\n'), lines.toSpliced(35_000, 1).join(' \r\n'))).toEqual([
    'review text-removed $',
  ]);
});
