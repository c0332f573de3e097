import { expect, test } from 'vitest';
import { encodingsOf } from '../../src/analysis/encodings.js';
import { subjectOf } from '../../src/analysis/subject.js';
import { contractOf } from '../support/judge.js';

function priced(stdout, keys) {
  const subject = subjectOf({ workload: 'default', contract: contractOf(keys), candidate: { stdout, exit: 0 } });
  return encodingsOf(subject, 'bytes');
}

test('a size is that of the value as each format prints it', () => {
  const stdout = '[\n  {"id": 1, "a": null},\n  {"id": 2, "a": "x"}\n]\n';
  const texts = {
    csv: 'id,a\n1,\n2,x\n',
    toon: '[2]{id,a}:\n  1,null\n  2,x\n',
    yaml: '- id: 1\n  a: null\n- id: 2\n  a: x\n',
    json: '[{"id":1,"a":null},{"id":2,"a":"x"}]\n',
  };
  expect(priced(stdout)).toEqual(
    Object.entries(texts).map(([format, { length }]) => ({ format, size: length, saves: stdout.length - length })),
  );
});

test.each([
  '{"rows":[{"a":1}]}',
  '[{"a":{"b":1}}]',
  '[{"a":null},{"a":""}]',
  '[{"a":1},{"a":"1"}]',
  '[{"a":1},{"a":1,"b":2}]',
  '[{"a":12345678901234567890123,"":1}]',
])('%s does not come back from CSV', (stdout) => {
  const formats = priced(stdout).map(({ format }) => format);
  expect(formats.sort()).toEqual(['json', 'toon', 'yaml']);
});

test('decoded strings are priced inside their envelope, and free text is not priced', () => {
  const [cheapest] = priced(JSON.stringify({ text: '[{"a":1},{"a":2}]' }), { decode: { '$.text': 'json' } });
  expect(cheapest).toMatchObject({ format: 'csv', size: String.raw`{"text":"a\n1\n2"}`.length });
  expect(priced('Done.\n', { format: 'text' })).toEqual([]);
});
