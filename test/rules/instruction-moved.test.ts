import { expect, test } from 'vitest';
import { findings, judged } from '../support/judge.js';

const keys = { instructions: ['$.first', '$.second'] };
const base = { first: 'Sign the form. Never share the door code.', second: 'Sweep the floor.' };
const aboutFirst = async (second) =>
  (await judged(keys, base, { first: 'Sign the form.', second })).filter((finding) => finding.endsWith('$.first'));

test.each([
  ['Sweep the floor. Never share the door code.', 'review instruction-moved $.first'],
  ['Sweep the floor.', 'fail obligation-lost $.first'],
  ['Sweep the floor.\n\nIf a guest is near:\n- Never share the door code.', 'fail obligation-lost $.first'],
  ['Sweep the floor.\n\n## Example\n\nNever share the door code.', 'fail obligation-lost $.first'],
])('a rule leaves one instruction, and the other is %j', async (second, expected) => {
  expect(await aboutFirst(second)).toEqual([expected]);
});

test('it quotes what moved, as a loss does', async () => {
  const found = await findings(keys, base, { first: 'Sign the form.', second: 'Never share the door code.' });
  expect(found.find(({ rule }) => rule === 'instruction-moved')).toMatchObject({
    span: 'Never share the door code.',
    lines: [1, 1],
  });
});
