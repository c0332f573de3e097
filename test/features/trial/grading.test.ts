import { expect, test } from 'vitest';
import { findSpan } from '../../../src/features/trial/grade.js';
import { readReply } from '../../../src/features/trial/reply.js';
import { totalUsage, usageChange } from '../../../src/features/trial/usage.js';
import { labelOf } from '../../../src/features/trial/worth.js';

test.each([
  ['T-7', 'It is **t-7**.', 't-7'],
  ['T-7', 'It is _T-7_.', 'T-7'],
  ['T-7', 'T-70, T-7b, XT-7 or T-7.1', undefined],
  ['spend once', 'Spend\n  once!', 'Spend\n  once'],
  ['ready', 'already not_ready', undefined],
  ['5', '1.5, 5.5, 5,000, 15 or T-5', undefined],
  ['5', 'Tasks 4,5,6.', '5'],
  ['500', '1,500', undefined],
  ['--all', 'Run list --all.', '--all'],
  ['a.b (c)', 'aXb (c)', undefined],
  ['T-7', '任务T-7被阻塞', 'T-7'],
  ['阻塞', '任务被阻塞了', '阻塞'],
  ['caf', 'café', undefined],
  [{ pattern: 'block(ed|s)' }, '😀 T-2 BLOCKS it', 'BLOCKS'],
])('%j in %j', (wording, answer, span) => {
  expect(findSpan(answer, [wording])).toBe(span);
});

test.each([
  ['T-7\n', { answer: 'T-7' }],
  ['{"task": "T-7"}', { answer: '{"task": "T-7"}' }],
  ['{"answer": "T-7", "note": "T-99"}', { answer: 'T-7' }],
  ['{"answer": ["T-7"]}', { answer: '["T-7"]' }],
  ['{"answer": null}', { answer: '' }],
  ['```json\n{"detail": true}\n```', { wantsDetail: true }],
  ['{"detail": "T-7"}', { answer: '{"detail": "T-7"}' }],
  ['{"answer": "a", "usage": {"output": "2", "cached": 0}}', { answer: 'a', usage: { cached: 0, output: 2 } }],
  ['{"answer": "a", "usage": {"cost": "a lot", "cached": 0}}', { answer: 'a' }],
])('the reply %j', (stdout, reply) => {
  expect(readReply(stdout)).toEqual({ wantsDetail: false, ...reply });
});

test.each([
  [{ uncached: 9, output: 1 }, { uncached: 5, output: 1 }, 'fell'],
  [{ uncached: 1, cached: 900 }, { uncached: 100 }, 'mixed'],
  [{ uncached: 9, cost: 1 }, { uncached: 5, cost: 2 }, 'rose'],
  [{ uncached: 9, cost: 0 }, { uncached: 5, cost: 0 }, 'fell'],
  [{ cost: 0 }, { cost: 0 }, null],
  [{ uncached: 9, output: 1 }, { output: 1 }, null],
  [{ cost: 1 }, null, null],
  [{ cost: 0.3 }, totalUsage([{ cost: 0.1 }, { cost: 0.2 }]), 'same'],
  [{ cost: 2 }, totalUsage([undefined, { cost: 1 }]), null],
])('usage from %j to %j: %s', (base, candidate, change) => {
  expect(usageChange(base, candidate)).toBe(change);
});

test.each([
  [0.25, true, 'effective'],
  [0.9, false, 'marginal'],
  [0.05, true, 'marginal'],
  [0.049, true, 'ineffective'],
  [0, false, 'ineffective'],
  [-0.01, false, 'harmful'],
])('a benefit of %d, most tasks improving: %s, is %s', (benefit, doMostTasksImprove, label) => {
  expect(labelOf(benefit, doMostTasksImprove)).toBe(label);
});
