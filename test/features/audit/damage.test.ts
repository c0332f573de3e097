import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { wordsOf } from '../../../src/compare/lines.js';
import { viewOf } from '../../../src/compare/view.js';
import { auditContract } from '../../../src/features/audit/audit-contract.js';
import { caseDamage } from '../../../src/features/audit/damage/case.js';
import { clauseEdits } from '../../../src/features/audit/damage/clauses.js';
import { probesOf } from '../../../src/features/audit/probes.js';
import { spliced } from '../../../src/formats/outline.js';
import { withDefaults } from '../../../src/model/contract.js';
import { equalValues } from '../../../src/model/value.js';

const contractOf = (keys) => withDefaults({ cli: ['tool'], format: 'json', ...keys });
const snapshotOf = (out) => ({ stdout: typeof out === 'string' ? out : JSON.stringify(out), exit: 0 });

function distinct(out, keys = {}) {
  const probes = probesOf(
    contractOf(keys),
    [{ id: 'tool/default', workload: 'default', snapshot: snapshotOf(out) }],
    1,
  );
  return probes.map(([{ damage }]) => `${damage.kind} ${damage.path}`).sort();
}

describe('what counts once', () => {
  test('a list of a thousand items gives the same damage as a list of two', () => {
    const list = (length) => ({ items: Array.from({ length }, (_, id) => ({ id })) });
    expect(distinct(list(1000))).toEqual(distinct(list(2)));
    expect(distinct(list(2))).toEqual([
      'change-type $',
      'change-type $.items',
      'change-type $.items[*]',
      'change-type $.items[*].id',
      'drop-key $.items',
      'drop-key $.items[*].id',
      'empty-value $',
      'empty-value $.items',
      'empty-value $.items[*]',
      'shorten-list $.items',
      'truncate $',
    ]);
  });

  test('a map keyed by data counts like a list', () => {
    const map = (length) => Object.fromEntries(Array.from({ length }, (_, id) => [`pkg${id}`, { version: id }]));
    expect(distinct(map(200))).toEqual(distinct(map(4)));
    expect(distinct(map(4))).toContain('drop-key $[*].version');
  });

  test('so do lines that differ in their numbers, and the items of a Markdown list', () => {
    expect(distinct('sent 1\nsent 22\nsent 333\ndone\n', { format: 'text' })).toEqual([
      'remove-line "done"',
      'remove-line "sent N"',
      'truncate $',
    ]);
    expect(distinct('# Fruit\n\n- apple\n- pear\n', { format: 'markdown' })).toEqual([
      'empty-section {section: Fruit}',
      'shorten-list {section: Fruit} - …',
      'truncate $',
    ]);
  });
});

describe('volatile values', () => {
  test('keep their content, and can only be dropped or retyped', () => {
    const out = { run: { hash: 'sha256:9f2c', note: 'You must not retry.' } };
    expect(distinct(out, { volatile: ['$.run'] }).filter((line) => line.includes('$.run'))).toEqual([
      'change-type $.run',
      'drop-key $.run',
    ]);
  });

  test('are left alone inside a string, a line and a section', () => {
    const volatile = [{ pattern: 'sha256:\\w+' }];
    const text = '# Run\n\nid sha256:9f2c\n\n# Log\n\nNever print the key.\n';
    expect(distinct({ note: 'id sha256:9f2c' })).toContain('change-digest $.note');
    expect(distinct({ note: 'id sha256:9f2c' }, { volatile })).not.toContain('change-digest $.note');
    expect(distinct(text, { format: 'markdown', volatile: [...volatile, { section: 'Log' }] })).toEqual([
      'empty-section {section: Run}',
      'remove-line "id <volatile>"',
      'remove-section {section: Log}',
      'remove-section {section: Run}',
      'truncate $',
    ]);
  });
});

test.each([
  [{ signature: 'k3J9-x' }, true],
  [{ contentHash: 'abc' }, true],
  [{ note: 'built from 0123456789abcdef' }, true],
  [{ signature: 'Kind regards' }, false],
  [{ id: '123e4567-e89b-12d3-a456-426614174000' }, false],
  [{ phone: '004412345678901' }, false],
])('%j holds a digest: %s', (out, holds) => {
  expect(distinct(out).some((line) => line.startsWith('change-digest'))).toBe(holds);
});

test.each([
  ['Fix the login page', []],
  ['The cache was cleared after the build.', []],
  ['Run the tests before you push.', ['', 'Run the tests.']],
  ['quota should-run --goal x --json', []],
  ['You must pass --all here.', ['', 'You may pass --all here.']],
  ['- Never log a token.', ['- ', '- Try not to log a token.']],
  ['If it fails, retry once.', ['', 'retry once.', 'If it fails, retry as needed.']],
  ['You must sign it; keep a copy.', ['', 'You must sign it.', 'You may sign it; keep a copy.']],
])('the clauses of %j', (text, results) => {
  expect(clauseEdits(text, () => false).map((edit) => spliced(text, [edit]))).toEqual(results);
});

test('no damage is a no-op, and only a truncation breaks the format', () => {
  const json = fc.jsonValue({ maxDepth: 3 });
  const line = fc.constantFrom('# A', '## B', '', '- x 1', 'took 5 ms', 'Never skip all tests.', 'md5:0a1b', '  y');
  const output = fc.oneof(
    fc.tuple(
      fc.constant('json'),
      fc.tuple(json, fc.nat(2)).map(([value, indent]) => JSON.stringify(value, null, indent)),
    ),
    fc.tuple(
      fc.constant('jsonl'),
      fc.array(json, { maxLength: 3 }).map((all) => all.map((one) => `${JSON.stringify(one)}\n`).join('')),
    ),
    fc.tuple(
      fc.constantFrom('markdown', 'text'),
      fc.array(line).map((lines) => lines.join('\n')),
    ),
  );
  const property = fc.property(output, ([format, stdout]) => {
    const contract = contractOf({ format, volatile: [{ pattern: '\\d+ ms' }] });
    const before = viewOf({ stdout }, contract);
    for (const damage of caseDamage(contract, snapshotOf(stdout))) {
      const after = viewOf({ stdout: damage.apply() }, contract);
      if (!after) expect(damage.kind).toBe('truncate');
      else
        expect(before.json ? equalValues(before.masked, after.masked) : wordsOf(before) === wordsOf(after)).toBe(false);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 250 });
});

test.each([
  [
    { format: 'csv' },
    'id,n\nT-1,2\nT-2,\n',
    [
      'drop-key $[*].id',
      'drop-key $[*].n',
      'empty-value $[*].id',
      'empty-value $[*].n',
      'move-column $[*].n',
      'shorten-list $',
      'truncate $',
    ],
  ],
  [
    { format: 'keyvalue', forms: ['$..*'] },
    'a=open\n',
    ['change-form $.a', 'drop-key $.a', 'empty-value $', 'empty-value $.a', 'truncate $'],
  ],
  [{ format: 'text', facts: ['$'] }, 'Made T-40.\n', ['drop-fact "Made T-N."', 'truncate $']],
  [{ format: 'text', ordered: ['$'] }, 'a 1\na 2\n', ['remove-line "a N"', 'reorder $', 'truncate $']],
  [{ format: 'text', require: [{ path: '$', absent: true }] }, '', ['add-content $']],
  [
    { inputSchemas: ['$'] },
    { properties: { sort: { enum: ['a', 'b'] } } },
    [
      'narrow-input $.properties.sort',
      'narrow-input $.properties.sort',
      'narrow-input $.properties.sort.enum',
      'truncate $',
    ],
  ],
])('the damage under %j', (keys, out, expected) => {
  expect(distinct(out, keys)).toEqual(expected);
});

test.each([
  ['xml', '<a n="1"><b>x</b><c/><b>y</b></a>\n'],
  ['help', 'Usage: jar [-q] <command>\n\nCommands:\n  add  Add one.\n\nOptions:\n  -l, --level <n>  How hard.\n'],
  ['table', 'ID   STATE\nT-1  open\nT-2\n'],
  ['toon', 'rows[2]{id,n}:\n  1,a\n  2,null\n'],
  ['yaml', 'rows:\n- id: 1\n- id: 2\n'],
])('in %s, `$..*` stops all the damage that is tried, and no promise stops little', async (format, stdout) => {
  const scoreOf = async (keys) => {
    const recorded = [{ id: 'tool/default', workload: 'default', snapshot: snapshotOf(stdout) }];
    const audited = { name: 'tool', contract: contractOf({ format, ...keys }), recorded, workloads: ['default'] };
    return (await auditContract(audited, 1, 'fail')).summary.score;
  };
  expect(await scoreOf({ require: ['$..*'] })).toBe(100);
  expect(await scoreOf({})).toBeLessThan(25);
});
