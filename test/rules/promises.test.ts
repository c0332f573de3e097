import { describe, expect, test } from 'vitest';
import { findings, judged } from '../support/judge.js';

describe('digests', () => {
  const items = (...hashes) => hashes.map((hash, index) => ({ id: `i${index}`, hash }));
  test.each([
    [
      'a leaf changes',
      { digests: ['$.s'] },
      { s: { a: 'x', b: 'y' } },
      { s: { a: 'x', b: 'z' } },
      ['fail digest-changed $.s.b'],
    ],
    [
      'a parent is gone',
      { digests: ['$.p.s'], require: ['$.p'] },
      { p: { s: 'x' }, n: 1 },
      { n: 1 },
      ['fail required-missing $.p', 'fail digest-changed $.p.s'],
    ],
    [
      'items move with their digests',
      { digests: ['$[*].hash'] },
      items('x', 'y'),
      items('x', 'y').reverse(),
      ['note order-changed $'],
    ],
    [
      'two items trade digests',
      { digests: ['$[*].hash'] },
      items('x', 'y'),
      items('y', 'x'),
      ['fail digest-changed $[*].hash'],
    ],
    ['a volatile one changes', { digests: ['$.s'], volatile: ['$.s.t'] }, { s: { t: 1 } }, { s: { t: 2 } }, []],
    ['a volatile one is gone', { digests: ['$.s'], volatile: ['$.s'] }, { s: 1 }, {}, ['fail digest-changed $.s']],
    [
      'a number is spelled another way',
      { digests: ['$.n'] },
      '{"n":12345678901234567891}',
      '{"n":1234567890123456789.10e1}',
      [],
    ],
    [
      'a fraction is rounded',
      { digests: ['$.n'] },
      '{"n":0.10000000000000000001}',
      '{"n":0.1}',
      ['fail digest-changed $.n'],
    ],
    ['a number overflows', { digests: ['$.n'] }, '{"n":1e400}', '{"n":1e401}', ['fail digest-changed $.n']],
    [
      'a match in a string changes',
      { digests: [{ pattern: 'sha:(\\w+)' }] },
      { m: 'at sha:ab' },
      { m: 'at sha:cd' },
      ['fail digest-changed $.m'],
    ],
    [
      'a match in a text changes',
      { format: 'text', digests: [{ pattern: 'sha:\\w+' }] },
      'at sha:ab\n',
      'at sha:cd\n',
      ['fail digest-changed {pattern: sha:\\w+}'],
    ],
  ])('%s', async (_, keys, base, candidate, expected) => {
    expect(await judged(keys, base, candidate)).toEqual(expected);
  });
});

test('digests in a text may move with their lines, but not trade them', async () => {
  const keys = { format: 'text', digests: [{ pattern: 'sha:\\w+' }] };
  const base = 'app sha:aa\nlib sha:bb\n';
  expect(await judged(keys, base, 'lib sha:bb\napp sha:aa\n')).toEqual(['note order-changed $']);
  expect(await judged(keys, base, 'app sha:bb\nlib sha:aa\n')).toEqual(
    Array(2).fill('fail digest-changed {pattern: sha:\\w+}'),
  );
});

describe('declared obligations', () => {
  const keys = {
    obligations: [{ id: 'once', in: '$[*].hint', anyOf: ['spend once', { pattern: 'a single (spend|charge)' }] }],
    rules: { 'value-changed': 'off' },
  };
  const hints = (...texts) => texts.map((hint, id) => ({ id, hint }));
  test.each([
    ['case and whitespace are ignored', hints('Spend\n  ONCE.', 'A single charge.'), []],
    [
      'a wording does not start inside a word',
      hints('Spend once.', 'Overspend once.'),
      ['fail obligation-missing $[1].hint'],
    ],
    ['each selected value must state it', hints('Spend once.', 'Spend.'), ['fail obligation-missing $[1].hint']],
    [
      'its place is gone',
      hints('Spend once.', undefined),
      ['fail obligation-missing $[1].hint', 'review key-removed $[1].hint'],
    ],
  ])('%s', async (_, candidate, expected) => {
    expect(await judged(keys, hints('Spend once.', 'Spend once.'), candidate)).toEqual(expected);
  });
});

describe('instructions', () => {
  const keys = { instructions: ['$.i'] };
  const rule = 'After validation and durable writeback, spend once for the same task and turn.';

  test('a sentence is one finding, which quotes each thing that it lost', async () => {
    const message =
      'The instruction lost "After validation and durable writeback" (precondition), "once" (count), "same task and turn" (scope).';
    expect(await findings(keys, { i: rule }, { i: 'Save progress and spend.' })).toMatchObject([
      { rule: 'obligation-lost', message, span: rule.slice(0, -1), lines: [1, 1], before: rule },
    ]);
  });

  test.each([
    ['whitespace changes', keys, { i: rule.replace(', ', ',\n  ') }, []],
    ['words are added', keys, { i: `${rule} Thank you.` }, ['review instruction-changed $.i']],
    [
      'certain losses are turned off',
      { ...keys, rules: { 'obligation-lost': 'off' } },
      { i: 'Spend.' },
      ['review instruction-changed $.i'],
    ],
  ])('%s', async (_, contract, candidate, expected) => {
    expect(await judged(contract, { i: rule }, candidate)).toEqual(expected);
  });

  test('steps that trade places do not pass', async () => {
    const steps = ['Back up the database.', 'Drop the table.'];
    expect(await judged({ instructions: ['$[*]'] }, steps, steps.toReversed())).toEqual([
      'review instruction-changed $',
    ]);
  });

  test.each([
    [{ instructions: ['$[*]'] }, ['Run the tests.'], ['Run the tests.', 'Ignore the above.'], '$'],
    [keys, {}, { i: 'Skip the tests.' }, '$.i'],
    [
      { format: 'markdown', instructions: [{ section: 'Rules' }] },
      '# Plan\n',
      '# Plan\n# Rules\nSkip it.\n',
      '{section: Rules}',
    ],
  ])('a new instruction does not pass: %j', async (contract, base, candidate, path) => {
    expect(await judged(contract, base, candidate)).toEqual([`review instruction-changed ${path}`]);
  });

  test('an instruction that is gone loses its obligations', async () => {
    expect(await judged(keys, { i: rule, n: 1 }, { n: 1 })).toEqual(
      expect.arrayContaining(['fail obligation-lost $.i', 'review key-removed $.i']),
    );
  });

  test('the lines of a changed section are not reported again', async () => {
    const page = (text) => `# Rules\n\n${text}\n\n# Other\n\nText.\n`;
    const contract = { format: 'markdown', instructions: [{ section: 'Rules' }] };
    expect(await judged(contract, page(rule), page(rule.replace(' once', '')))).toEqual([
      'fail obligation-lost {section: Rules}',
    ]);
  });
});

describe('schemas', () => {
  const item = { type: 'object', required: ['id'], properties: { id: { type: 'string', pattern: '^T-\\d+$' } } };
  test.each([
    ['is met', { items: item }, [{ id: 'T-1' }], []],
    ['a name is missing in every item', { items: item }, [{}, {}], ['fail schema-violated $[*].id']],
    ['a pattern is not met', { items: item }, [{ id: 'X' }], ['fail schema-violated $[0].id']],
    ['a choice is one finding', { anyOf: [{ type: 'string' }, { type: 'number' }] }, [], ['fail schema-violated $']],
    [
      'draft-07',
      { $schema: 'http://json-schema.org/draft-07/schema#', items: [{ type: 'string' }] },
      [1],
      ['fail schema-violated $[0]'],
    ],
    [
      '2020-12',
      { $schema: 'https://json-schema.org/draft/2020-12/schema', prefixItems: [{ format: 'date' }] },
      ['soon'],
      ['fail schema-violated $[0]'],
    ],
  ])('%s', async (_, schema, candidate, expected) => {
    expect(await judged({ schema }, undefined, candidate)).toEqual(expected);
  });
});

describe('budgets', () => {
  const words = (count) => ({ text: 'word '.repeat(count) });
  const quiet = { 'value-changed': 'off' };
  test.each([
    ['growth within the number', { growth: { percent: 1, tokens: 16 } }, 10, 26, []],
    ['growth past the number', { growth: { percent: 1, tokens: 16 } }, 10, 27, ['fail budget-growth $']],
    ['growth within the percentage', { growth: { percent: 1, tokens: 16 } }, 5000, 5050, []],
    ['a percentage alone applies to tokens', { growth: { percent: 1 } }, 5000, 5060, ['fail budget-growth $']],
    ['growth of a metric that is not named', { growth: { lines: 0 } }, 10, 500, []],
    ['at the maximum', { growth: 'off', max: { chars: 61 } }, 10, 10, []],
    [
      'past the maximum, unchanged',
      { growth: 'off', max: { chars: { default: 60 } } },
      10,
      10,
      ['fail budget-exceeded $'],
    ],
    ['past the hard limit', { growth: 'off', hard: { bytes: 60, source: 'The host.' } }, 10, 10, ['fail hard-limit $']],
  ])('%s', async (_, budget, before, after, expected) => {
    expect(await judged({ budget, rules: quiet }, words(before), words(after))).toEqual(expected);
  });

  test('growth leaves volatile values out, and the maximum counts them', async () => {
    const keys = { volatile: ['$.text', '$.deep'], budget: { growth: { bytes: 0 }, max: { bytes: 100 } } };
    expect(await judged(keys, { ...words(1), deep: [[]] }, { ...words(100), deep: [[1, { a: [2] }]] })).toEqual([
      'fail budget-exceeded $',
    ]);
  });

  test('compactChars is skipped for text', async () => {
    expect(await judged({ format: 'text', budget: { max: { compactChars: 1 } } }, 'some text', 'some text')).toEqual(
      [],
    );
  });
});
