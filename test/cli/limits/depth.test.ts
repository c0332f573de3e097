import { expect, test } from 'vitest';
import { LIMITS } from '../../../src/model/limits.js';
import { briefly, Project } from '../../support/project.js';

const nested = (depth, leaf) => `${'{"a":['.repeat(depth / 2 - 1)}{"a":${leaf}}${']}'.repeat(depth / 2 - 1)}`;
const TREE = {
  type: ['object', 'array', 'string', 'number'],
  additionalProperties: { $ref: '#' },
  items: { $ref: '#' },
  uniqueItems: true,
};

test('JSON of exactly the greatest depth passes through selectors, masks, schemas and every report', () => {
  const project = new Project().write({
    base: nested(LIMITS.jsonDepth, '{"id":12345678901234567890,"at":1,"say":"took 5 ms","gone":"ghp_1"}'),
    candidate: nested(LIMITS.jsonDepth, '{"id":12345678901234567891,"at":2,"say":"took 6 ms","new":null}'),
    'tool.yaml': {
      format: 'json',
      require: ['$..*', '$..[?@.at]', { text: 'took' }, { pattern: 'took' }],
      digests: ['$..id'],
      instructions: ['$.a'],
      volatile: ['$..at', { pattern: '\\d+ ms' }],
      redact: ['ghp_\\w+'],
      schema: TREE,
    },
  });
  const files = ['text', 'markdown', 'junit', 'html'].flatMap((format) => ['--report', `${format}=${format}`]);

  const report = project.report('diff', 'base', 'candidate', '--contract', 'tool.yaml', ...files);

  expect([report.exit, report.errors]).toEqual([1, []]);
  const failures = briefly(report).filter((line) => line.startsWith('fail'));
  expect(failures.map((line) => line.replace(/\$.*\./, '')).sort()).toEqual([
    'fail digest-changed id',
    'fail required-missing gone',
    'fail schema-violated new',
  ]);
});

test.each([
  ['one level past the limit', 'json', nested(LIMITS.jsonDepth, '[[]]')],
  ['a million brackets that never close', 'json', '['.repeat(1_000_000)],
  ['a deep record', 'jsonl', `{}\n${nested(100_000, '1')}\n`],
])('%s is invalid', (_, format, candidate) => {
  const project = new Project().write({ base: '{}', candidate });
  const { exit, errors } = project.report('diff', 'base', 'candidate', '--as', format);
  expect([exit, errors]).toMatchObject([2, [{ message: expect.stringContaining('more than 512 levels') }]]);
});
