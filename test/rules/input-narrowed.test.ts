import { expect, test } from 'vitest';
import { findings } from '../support/judge.js';

const KEYS = {
  require: ['$..*'],
  forms: ['$..*'],
  inputSchemas: ['$.tools[*].inputSchema'],
  instructions: ['$..description'],
};
const list = (inputSchema) => ({ tools: [{ name: 'open', inputSchema }] });
const object = (properties, rest = {}) => ({ type: 'object', properties, ...rest });
const taking = (a, rest) => object({ a }, rest);
const text = { type: 'string' };
const described = { type: 'string', description: 'Never pass a path outside the project.' };
const variant = (kind, rest) => object({ kind: { const: kind }, ...rest }, { required: ['kind'] });
const tree = (name) => ({
  ...taking({ $ref: '#/$defs/node' }),
  $defs: { node: object({ name, children: { type: 'array', items: { $ref: '#/$defs/node' } } }) },
});

async function told(before, after, keys = KEYS) {
  const found = await findings(keys, list(before), list(after));
  return found.map(({ severity, rule, message }) => `${severity} ${rule}: ${message}`);
}

test.each([
  [object({ a: described, b: text }), object({ b: text }), '`a` was removed.'],
  [taking(text, { required: ['a'] }), object({}, { required: ['a'] }), '`a` was removed.'],
  [taking(text), taking(text, { required: ['a'] }), '`a` is now required.'],
  [object({}), taking(text, { required: ['a'] }), '`a` is now required.'],
  [taking(described), object({ b: described }), '`a` was renamed to `b`.'],
  [taking({ enum: ['x', 'y'] }), taking({ enum: ['x'] }), '`a` no longer accepts "y".'],
  [taking(text), taking({ type: 'string', enum: ['x'] }), '`a` now accepts only "x".'],
  [taking({ type: 'number' }), taking({ type: 'integer' }), '`a` no longer accepts fractions.'],
  [taking({ anyOf: [text, { type: 'null' }] }), taking(text), '`a` no longer accepts null.'],
  [taking(text), taking({ type: 'number' }), '`a` no longer accepts string.'],
  [taking({ type: 'number', maximum: 9 }), taking({ type: 'number', maximum: 5 }), '`a` has a tighter `maximum`.'],
  [taking(text), taking({ ...text, pattern: '^x' }), '`a` has a new `pattern`.'],
  [
    taking(object({})),
    taking(object({}, { additionalProperties: false })),
    '`a` now refuses properties that it does not declare.',
  ],
  [taking({ type: 'object' }), taking(object({ b: { maxLength: 1 } })), '`a.b` has a new `maxLength`.'],
  [tree(text), tree({ ...text, minLength: 1 }), '`a.name` has a new `minLength`.'],
  [
    taking({ type: 'array', items: object({ b: text }) }),
    {
      ...taking({ type: 'array', items: { $ref: '#/definitions/item' } }),
      definitions: { item: object({ b: text }, { required: ['b'] }) },
    },
    '`a[].b` is now required.',
  ],
  [
    taking({ oneOf: [variant('file', { path: text }), variant('link', { url: text })] }),
    taking({ oneOf: [variant('file', { path: text })] }),
    '`a.kind` no longer accepts "link".',
  ],
])('%j to %j fails', async (before, after, message) => {
  expect(await told(before, after)).toEqual([`fail input-narrowed: The argument ${message}`]);
});

test.each([
  [taking(text, { required: ['a'] }), taking(text), 'The argument `a` is now optional.'],
  [taking(text), object({ a: text, b: described }), 'The argument `b` is new.'],
  [taking({ enum: ['x'] }), taking({ enum: ['y', 'x'] }), 'The argument `a` now also accepts "y".'],
  [taking({ ...text, maxLength: 3 }), taking(text), 'The argument `a` has a looser `maxLength`.'],
  [
    taking(text, { additionalProperties: false }),
    taking(text),
    'The input now accepts properties that it does not declare.',
  ],
])('%j to %j is a note', async (before, after, message) => {
  expect(await told(before, after)).toEqual([`note content-added: ${message}`]);
});

test.each([
  [taking(described), { ...taking({ $ref: '#/$defs/a' }), $defs: { a: described } }],
  [taking(described), taking({ allOf: [text], description: described.description, title: 'A' })],
  [
    object({ a: described, b: { $ref: '#/properties/a', description: 'The new name.' } }),
    object({ a: described, b: { ...text, description: 'The new name.' } }),
  ],
  [taking({ type: ['string', 'null'] }), taking({ anyOf: [{ type: 'null' }, text] })],
  [taking({ type: ['string', 'null'] }), taking({ ...text, nullable: true })],
  [taking({ ...text, enum: ['x', 'y'] }), taking({ oneOf: [{ const: 'y' }, { const: 'x' }] })],
  [taking({ type: 'integer' }), taking({ type: 'integer', minimum: -(2 ** 53 - 1), maximum: 2 ** 53 - 1 })],
  [taking({ type: 'integer', exclusiveMinimum: 0 }), taking({ type: 'integer', minimum: 1 })],
  [taking({ type: 'array', items: [text] }), taking({ type: 'array', prefixItems: [text] })],
  [taking({ anyOf: [{ not: {} }, text] }), taking(text)],
  [
    taking({ type: 'object', additionalProperties: text }),
    taking({ type: 'object', propertyNames: text, additionalProperties: text }),
  ],
  [
    taking(text, { required: [], $schema: 'http://json-schema.org/draft-07/schema#' }),
    taking(text, { additionalProperties: {} }),
  ],
  [taking({ anyOf: [variant('x'), variant('y')] }), taking({ oneOf: [variant('y'), variant('x')] })],
])('%j and %j are one schema', async (before, after) => {
  expect(await told(before, after)).toEqual([]);
  expect(await told(after, before)).toEqual([]);
});

test.each([
  [taking({ ...text, default: 'x' }), taking({ ...text, default: 'y' }), 'value-changed'],
  [taking({ ...text, default: 'x' }), taking(text), 'key-removed'],
  [taking({ ...text, pattern: '^a' }), taking({ ...text, pattern: '^[ab]' }), 'input-narrowed'],
  [taking({ $ref: 'a.json' }), taking({ $ref: 'b.json' }), 'input-narrowed'],
  [taking(text), taking({ $ref: '#/properties/a' }), 'input-narrowed'],
])('%j to %j is for review', async (before, after, rule) => {
  expect(await findings(KEYS, list(before), list(after))).toMatchObject([{ rule, severity: 'review' }]);
});

test('a description is an instruction wherever the schema moves it, and otherwise a value', async () => {
  const moved = {
    ...taking({ $ref: '#/$defs/a' }),
    $defs: { a: { ...text, description: 'Pass a path outside the project.' } },
  };
  const rulesOf = async (keys) => (await findings(keys, list(taking(described)), list(moved))).map(({ rule }) => rule);
  expect(await rulesOf(KEYS)).toEqual(['obligation-lost']);
  expect(await rulesOf({ ...KEYS, instructions: [] })).toEqual(['value-changed']);
});

test('`require` still guards the schema itself, and what is no schema', async () => {
  const gone = await findings(KEYS, list(taking(text)), { tools: [{ name: 'open' }] });
  expect(gone).toMatchObject([{ rule: 'required-missing', path: '$.tools[0].inputSchema' }]);
  expect(await told({ id: 1, title: 'x' }, { title: 'x' })).toEqual([
    'fail required-missing: A required value is gone.',
  ]);
});

test('a migration for one change of an argument covers no other', async () => {
  const allow = [{ rule: 'input-narrowed', path: '$.tools[0].inputSchema.properties.a.required' }];
  const after = list(taking({ ...text, minLength: 1 }, { required: ['a'] }));
  expect(await findings(KEYS, list(taking(text)), after, allow)).toMatchObject([
    { severity: 'fail', message: 'The argument `a` has a new `minLength`.' },
    { severity: 'review', migration: 'declared' },
  ]);
});
