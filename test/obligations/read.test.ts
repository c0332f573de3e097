import { expect, test } from 'vitest';
import { boundOf } from '../../src/obligations/read/quantities.js';
import { read } from '../../src/obligations/read/read.js';

test.each([
  ['Run it, e.g. twice. Then stop.', ['Run it, e.g. twice.', 'Then stop.']],
  ['Run `a. b` now.', ['Run `a. b` now.']],
  ['Do not\r\nrestart it.', ['Do not\r\nrestart it.']],
  ['# Title\n1. One step\n- [ ] An item', ['Title', 'One step', 'An item']],
  ['```sh\nmake \\\n  all # never as root\n```', ['make \\\n  all', 'never as root']],
  ['````text\nRun it. Stop.\n```sh\nls\n```\n````', ['Run it.', 'Stop.', 'ls']],
])('the sentences of %j', (text, sentences) => {
  expect(read(text).sentences.map((sentence) => sentence.text)).toEqual(sentences);
});

test.each([
  ['If it fails, stop.', ['if', 'main']],
  ['tests fail -> stop', ['if', 'main']],
  ['Merge once CI passes.', ['main', 'after']],
  ['Merge once.', ['main']],
  ['Pin it, because builds drift.', ['main', 'aside']],
  ['Builds drift, so pin it.', ['main', 'main']],
])('the roles in %j', (text, roles) => {
  expect(read(text).sentences[0]?.clauses.map((clause) => clause.role)).toEqual(roles);
});

test.each([
  ['Do not edit logs; update code.', ['edit', 'logs']],
  ['Never delete, skip or rename tests.', ['delete', 'skip', 'rename', 'tests']],
  ['Secrets must not be logged.', ['secrets', 'logged']],
  ['Run a no-op check.', ['op']],
])('the negated terms of %j', (text, negated) => {
  expect(read(text).terms.flatMap((term) => (term.negated ? term.text : []))).toEqual(negated);
});

test.each([
  ['Wait half an hour.', '1800 time', 'plain'],
  ['Never send more than $1,500.', '1500', 'atMost'],
  ['Get 2+ approvals.', '2', 'atLeast'],
  ['Use twenty five workers or fewer.', '25', 'atMost'],
])('the number in %j', (text, key, bound) => {
  const numbers = read(text).terms.filter((term) => term.quantity);
  expect(numbers.map((term) => [term.key, boundOf(term)])).toEqual([[key, bound]]);
});
