import { expect, test } from 'vitest';
import { findings } from '../../support/judge.js';

const TOOLS = { protocol: 'mcp', request: 'tools/list', require: ['$..*'] };
const text = { type: 'string' };
const giving = (properties, more = {}) => ({ outputSchema: { type: 'object', properties, ...more } });
const hinting = (hints) => ({ annotations: { title: 'Log', ...hints } });

test.each([
  ['a hint left at its default', hinting({ readOnlyHint: false }), hinting({}), []],
  ['another hint left', hinting({ destructiveHint: false }), hinting({}), ['required-missing']],
  ['the default execution left', { execution: { taskSupport: 'forbidden' } }, {}, []],
  ['a result may hold more keys', giving({ a: text }, { additionalProperties: false }), giving({ a: text }), []],
  ['a field is never null now', giving({ a: { type: ['string', 'null'] } }), giving({ a: text }), []],
  [
    'a type is written as a union',
    giving({ a: { type: ['string', 'null'] } }),
    giving({ a: { anyOf: [text, { type: 'null' }] } }),
    [],
  ],
  ['a type became a wider union', giving({ a: text }), giving({ a: { anyOf: [text, {}] } }), ['required-missing']],
  ['a field may be null now', giving({ a: text }), giving({ a: { type: ['string', 'null'] } }), ['required-retyped']],
  [
    'a required field left',
    giving({ a: text, b: text }, { required: ['a', 'b'] }),
    giving({ a: text }, { required: ['a'] }),
    ['required-missing'],
  ],
  [
    'a field became optional',
    giving({ a: text, b: text }, { required: ['a', 'b'] }),
    giving({ a: text, b: text }, { required: ['a'] }),
    ['omission-undisclosed'],
  ],
  ['a field named as a keyword left', giving({ a: text, $schema: text }), giving({ a: text }), ['required-missing']],
])('in a tool list, %s', async (_, before, after, failures) => {
  const found = await findings(TOOLS, ...[before, after].map((tool) => ({ tools: [{ name: 'log', ...tool }] })));
  expect(found.filter(({ severity }) => severity === 'fail').map(({ rule }) => rule)).toEqual(failures);
});

test('a call whose result is decoded, and that now gives an error, says so', async () => {
  const keys = { protocol: 'mcp', call: 'add', decode: { '$.content[*].text': 'json' } };
  const saying = (text) => ({ content: [{ type: 'text', text }] });
  const found = await findings(keys, saying('{"added":1}'), { ...saying('Unknown key: files'), isError: true });
  expect(found.map(({ rule }) => rule)).toContain('exit-changed');
});
