import { expect, test } from 'vitest';
import { parseDocument } from '../../src/formats/document.js';
import { judged } from '../support/judge.js';

const rowsOf = (lines) => {
  const { plain, columns } = parseDocument(`${lines.join('\n')}\n`, { format: 'table' }).json;
  return [columns, ...plain.map((record) => columns.map((name) => record[name]))];
};

test.each([
  ['spaces', ['id   title     owner', 'T-1  Fix it', 'T-2  日本語    ada']],
  ['spaces, padded by code point', ['id   title   owner', '---  ------  -----', 'T-1  Fix it', 'T-2  日本語     ada']],
  ['psql', [' id  | title  | owner', '-----+--------+------', ' T-1 | Fix it |', ' T-2 | 日本語 | ada', '(2 rows)']],
  ['Markdown', ['| id | title | owner |', '|---|:--|--:|', '| T-1 | Fix it | |', '| T-2 | 日本語 | ada |']],
  [
    'a box',
    [
      '┌─────┬────────┬───────┐',
      '│ id  │ title  │ owner │',
      '├─────┼────────┼───────┤',
      '│ T-1 │ Fix it │       │',
      '│ T-2 │ 日本語 │ ada   │',
      '└─────┴────────┴───────┘',
    ],
  ],
  ['tabs', ['id\ttitle\towner', 'T-1\tFix it', 'T-2\t日本語\tada']],
])('a table set with %s', (_, lines) => {
  expect(rowsOf(lines)).toEqual([
    ['id', 'title', 'owner'],
    ['T-1', 'Fix it', ''],
    ['T-2', '日本語', 'ada'],
  ]);
});

test.each([
  [
    'names of two words',
    ['CONTAINER ID   STATUS', '4c01db0b       Up 2 hours'],
    ['CONTAINER ID|STATUS', '4c01db0b|Up 2 hours'],
  ],
  [
    'one space between names',
    ['  PID TTY   TIME CMD', '12345 ?    00:01 sleep 5'],
    ['PID|TTY|TIME|CMD', '12345|?|00:01|sleep 5'],
  ],
  [
    'a cell that pushes its row',
    ['PID  VSZ  CMD', '  1 1234567 sh', '  2   12  ps -l'],
    ['PID|VSZ|CMD', '1|1234567|sh', '2|12|ps -l'],
  ],
  ['no padding', ['Size Use% Mounted on', '252G 26% /'], ['Size|Use%|Mounted on', '252G|26%|/']],
  ['a bar in a cell', ['| a     | b |', '| x | y | 1 |'], ['a|b', 'x | y|1']],
  ['a row of dashes for empty cells', ['a    b', '1    2', '-    -'], ['a|b', '1|2', '-|-']],
])('a table with %s', (_, lines, expected) => {
  const rows = rowsOf(lines);
  expect(rows.map((cells) => cells.join('|'))).toEqual(expected);
  expect(rows[1]).toHaveLength(rows[0].length);
});

test('a wide cell that makes two columns read as one changes only its value', async () => {
  const [narrow, wide] = ['12', '1234567'].map((size) => `PID  VSZ CMD\n  1 ${size.padStart(4)} sh\n  2   34 ps\n`);
  for (const [base, candidate] of [
    [narrow, wide],
    [wide, narrow],
  ])
    expect(await judged({ format: 'table', require: ['$..*'] }, base, candidate)).toEqual([
      expect.stringMatching(/^review value-changed \$\[0\]/),
    ]);
});
