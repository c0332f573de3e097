import { expect, test } from 'vitest';
import { judged } from '../support/judge.js';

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
