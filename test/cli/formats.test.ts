import { expect, test } from 'vitest';
import { briefly, catContract, failures, Project, recorded } from '../support/project.js';

const JSON_LIST = '[{"id":1,"sha":"aa"},{"id":2,"sha":null}]\n';

test('declaring a new format declares no loss', () => {
  const keys = { require: ['$..*'] };
  const project = recorded(keys, JSON_LIST);
  project.write({ 'contracts/tool.yaml': catContract({ ...keys, format: 'csv' }), out: 'id\n1\n2\n' });
  expect(project.run('migrate', 'csv', '--reason', 'Fewer tokens.')).toMatchObject({
    exit: 1,
    stdout: expect.stringContaining('which it does not declare'),
  });
  expect(failures(project.report('check'))).toEqual(['required-missing $[*].sha']);
  expect(briefly(project.write({ out: 'id,sha\n1,aa\n2,\n' }).report('update'))).toEqual([
    'review contract-weakened format',
  ]);
  expect(project.has('golden/tool/default.csv')).toBe(true);
});

test('a migration may still declare a new format as format-broken', () => {
  const project = recorded({}, JSON_LIST).write({
    'contracts/tool.yaml': catContract({ format: 'jsonl' }),
    'contracts/migrations/lines.yaml': { reason: 'Streams.', cases: ['tool'], allow: [{ rule: 'format-broken' }] },
    out: '{"id":1,"sha":"aa"}\n{"id":2,"sha":null}\n',
  });
  expect(briefly(project.report('check'))).toEqual(['review contract-weakened format']);
});

test.each([
  ['new.toon', '[2]{id,sha}:\n  1,aa\n  2,null\n', [], []],
  ['new.out', '- id: 1\n  sha: aa\n- id: 2\n', ['--candidate-as', 'yaml'], ['required-missing $[1].sha']],
  ['new.csv', 'id,sha\n1,aa\n2,\n', ['--as', 'json'], ['format-broken $']],
  ['new.txt', 'Items 1 and 2.\n', [], ['fact-lost $[0].sha']],
  ['new.txt', `Loading.\n${JSON_LIST}`, [], ['format-broken $']],
])('diff reads %s by its name, unless a flag says otherwise', (file, text, flags, expected) => {
  const project = new Project().write({ 'old.json': JSON_LIST, [file]: text });
  expect(failures(project.report('diff', 'old.json', file, '--require', '$..*', ...flags))).toEqual(expected);
});

test('diff takes a log that starts with a bracket for text', () => {
  expect(new Project().write({ log: '[2024-01-01] ok\n' }).run('diff', 'log', 'log').exit).toBe(0);
});
