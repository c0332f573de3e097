import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileSchemaPattern } from '../../src/compare/pattern.js';
import { violationsOf } from '../../src/compare/schema.js';
import { judged } from '../support/judge.js';

test.each([
  [{ multipleOf: 0.01 }, [19.99, 0.07, -1.1, 0, 12_345_678.91], [19.995, 1e-9]],
  [{ multipleOf: 3 }, [9, -3e20], [10, 3.000000001]],
  [{ pattern: '^.{1,2000}$' }, ['a', 'a'.repeat(2000)], ['', 'a'.repeat(2001)]],
  [{ pattern: '^\\p{Letter}+$' }, ['Äß'], ['a1']],
  [{ pattern: '^\\S+$' }, ['é'], ['a\u00a0b', 'a\vb']],
  [{ format: 'date' }, ['2024-02-29'], ['2023-02-29']],
])('the schema %j', (schema, valid, invalid) => {
  expect([...valid, ...invalid].filter((value) => violationsOf(schema, value, 0).length > 0)).toEqual(invalid);
});

test("a schema's pattern means what it does in JavaScript", () => {
  const atoms = [
    'a',
    '.',
    '\\.',
    '\\\\',
    '\\s',
    '\\S',
    '[\\s\\S]',
    '[^\\s]',
    '[^\\Sa]',
    '[.\\s]',
    '[^]',
    '\\w',
    '\\d+',
    '$',
  ];
  const chars = [...'a.\\1é😀 \t\n\r\v\0\u0085\u00a0\u180e\u2003\u200b\u2028\u3000\ufeff'];
  const joined = (parts) => fc.array(fc.constantFrom(...parts), { maxLength: 2 }).map((list) => list.join(''));
  const agrees = fc.property(joined(atoms), joined(chars), (pattern, text) => {
    expect(compileSchemaPattern(`^${pattern}$`, 'u').test(text)).toBe(new RegExp(`^${pattern}$`, 'u').test(text));
  });
  fc.assert(agrees, { seed: 1, numRuns: 3000 });
});

test('a pattern that is not valid matches nothing if the output holds it, and is refused in the selector', async () => {
  const require = ['$[?match(@.text, @.pattern)]'];
  const broken = { text: '(', pattern: '(' };
  expect(await judged({ require }, undefined, [broken, { text: 'a', pattern: 'a' }])).toEqual([]);
  expect(await judged({ require }, undefined, [broken])).toEqual([expect.stringMatching(/^fail required-missing/)]);
  await expect(judged({ require: ["$[?match(@, '(')]"] }, undefined, ['('])).rejects.toThrow(
    'The pattern ( is not valid',
  );
});
