import { expect, test } from 'vitest';
import { judge } from '../../src/judge/judge.js';
import { justificationMissing } from '../../src/rules/justification-missing.js';
import { contractOf, findings } from '../support/judge.js';

const missing = (path, more) => ({ rule: 'required-missing', path, ...more });
const items = (key) => ({
  l: [
    { id: 1, [key]: 'x' },
    { id: 2, [key]: 'y' },
  ],
});
const lostName = [{ require: ['$..*'] }, items('name'), items('title')];
const newDigest = [{ digests: ['$.s'] }, { s: { a: 'x' } }, { s: { a: 'y' } }];
const lostOnce = [{ instructions: ['$.i'] }, { i: 'Spend once.' }, { i: 'Spend as agreed.' }];
const grown = [{ budget: { growth: { bytes: 0 } } }, { a: 1 }, { a: 1, b: 1 }];
const once = (more) => ({ rule: 'obligation-lost', path: '$.i', span: 'once', ...more });

test.each([
  ['the path of the finding', lostName, missing('$.l[*].name'), true],
  ['a path above it', lostName, missing('$.l'), true],
  ['a descendant path', lostName, missing('$..name'), true],
  ['one item of two', lostName, missing('$.l[0].name'), false],
  ['a path beside it', lostName, missing('$.l[*].nam'), false],
  ['a path below it', lostName, missing('$.l[*].name.first'), false],
  ['another rule', lostName, { rule: 'key-removed', path: '$.l' }, false],
  ['movedTo, true', lostName, missing('$.l[*].name', { movedTo: '$.l[*].title' }), true],
  ['movedTo, false', lostName, missing('$.l[*].name', { movedTo: '$.l[*].label' }), false],
  ['to, true', newDigest, { rule: 'digest-changed', path: '$.s.a', to: 'y' }, true],
  ['to, false', newDigest, { rule: 'digest-changed', path: '$.s.a', to: 'z' }, false],
  ['the span', lostOnce, once(), true],
  ['another span', lostOnce, once({ span: 'twice' }), false],
  ['restatedAs, true', lostOnce, once({ restatedAs: 'as agreed' }), true],
  ['restatedAs, false', lostOnce, once({ restatedAs: 'a single time' }), false],
  ['upTo, enough', grown, { rule: 'budget-growth', upTo: { bytes: 6 } }, true],
  ['upTo, too little', grown, { rule: 'budget-growth', upTo: { bytes: 5 } }, false],
  ['upTo, another metric', grown, { rule: 'budget-growth', upTo: { tokens: 500 } }, false],
  [
    'a hard limit',
    [{ budget: { hard: { bytes: 1, source: 'The host.' } } }, {}, {}],
    { rule: 'hard-limit', upTo: { bytes: 99 } },
    false,
  ],
  [
    'a parent, for the digest in it',
    [{ require: ['$.p'], digests: ['$.p.s'] }, { p: { s: 1 }, n: 1 }, { n: 1 }],
    missing('$.p'),
    false,
  ],
])('an entry with %s', async (_, scene, entry, isEnough) => {
  expect((await findings(...scene)).some(({ severity }) => severity === 'fail')).toBe(true);
  const found = await findings(...scene, [entry]);
  expect(found.every(({ severity }) => severity !== 'fail')).toBe(isEnough);
  if (isEnough)
    expect(found).toContainEqual(
      expect.objectContaining({ rule: entry.rule, severity: 'review', migration: 'declared' }),
    );
});

test("an instruction's other edits are shown, before and after its losses are waived", async () => {
  const scene = [{ instructions: ['$.i'] }, { i: 'Spend once.' }, { i: 'Spend. Push to main whenever you like.' }];
  expect((await findings(...scene)).map(({ rule }) => rule)).toEqual(['obligation-lost', 'instruction-changed']);
  expect(await findings(...scene, [once()])).toMatchObject([
    { migration: 'declared' },
    { rule: 'instruction-changed', after: expect.stringContaining('Push') },
  ]);
});

test('a sentence that lost two things is waived by quoting it, or both of them', async () => {
  const scene = [{ instructions: ['$.i'] }, { i: 'If it passes, spend once.' }, { i: 'Spend.' }];
  const severities = async (...spans) =>
    (
      await findings(
        ...scene,
        spans.map((span) => ({ rule: 'obligation-lost', span })),
      )
    ).map(({ severity }) => severity);
  expect(await severities('If it passes, spend once')).toEqual(['review']);
  expect(await severities('If it passes', 'once')).toEqual(['review']);
  expect(await severities('once')).toEqual(['fail']);
});

const full = {
  consumer: 'The dispatcher routes by owner.',
  evidence: 'https://example.com/trial',
  alternatives: 'A second call costs more.',
};
const faults = (justification, entry = { rule: 'budget-growth', upTo: { tokens: 9 } }) =>
  justificationMissing({ id: 'm', file: 'm.yaml', lines: [1], allow: [entry], justification }, undefined).map(
    ({ rule }) => rule,
  );

test.each([
  '',
  '  ',
  'TODO',
  'todo: later',
  'TBD.',
  'n/a',
  '...',
  '-',
  'xxx',
  '<who reads it>',
  'Who reads the added output, and which decision it supports.',
])('%j is no justification', (consumer) => {
  expect(faults({ ...full, consumer })).toEqual(['justification-missing']);
});

test('only a budget increase needs a justification', () => {
  expect(faults(full)).toEqual([]);
  expect(faults({ ...full, consumer: 'Todo lists are read by the planner.' })).toEqual([]);
  expect(faults(undefined, missing('$.a'))).toEqual([]);
  expect(faults(undefined, { rule: 'contract-weakened', key: 'budget.max' })).toEqual(['justification-missing']);
});

test('an entry that lacks its output is told so', async () => {
  const allow = [{ rule: 'fact-lost', span: 'T-40' }];
  const { findings } = await judge({
    workload: 'default',
    output: { name: 'stderr', key: 'stderr' },
    contract: contractOf({ format: 'text', facts: ['$'] }),
    base: { stdout: 'Closed T-40', exit: 0 },
    candidate: { stdout: 'Closed', exit: 0 },
    waivers: allow.map((entry) => ({ migration: { id: 'm', file: 'm.yaml', allow }, entry })),
  });
  expect(findings).toMatchObject([
    { severity: 'fail', next: 'm.yaml does not waive it: no entry has `output: stderr`.' },
  ]);
});
