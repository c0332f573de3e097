import { expect, test } from 'vitest';
import { judged } from '../support/judge.js';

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
