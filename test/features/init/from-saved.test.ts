import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { diff } from '../../../src/features/diff.js';
import { briefly } from '../../support/project.js';

/** The gravest findings under the contract that `init` would write, budgets aside. */
async function causes(base, candidate) {
  const report = await diff({ text: base }, { text: candidate }, { infer: true, rules: { 'budget-growth': 'off' } });
  return report.verdict === 'invalid'
    ? report.problems
    : briefly(report).filter((line) => line.startsWith(report.verdict));
}

const inColumns = (rule) => [2, 3, 4, 5].map((column) => `fail ${rule} $[*]['${column}']`);

/** The others pass. */
const CAUSES = {
  'column-inserted': inColumns('column-moved'),
  'column-inserted-variant-tabs': inColumns('required-missing'),
  'csv-header-mismatch': ['fail format-broken $'],
  'id-truncated': ['fail form-changed $[*].ID'],
  'id-truncated-twin': ['review value-changed $[*].NOTE'],
  'json-in-string': [
    'fail required-missing $.result.content[*].text.tickets[*].id',
    'fail required-retyped $.result.content[*].text.tickets[*].labels[*]',
  ],
  'json-in-string-variant-count-only': ['fail format-broken $.result.content[0].text'],
  'timestamp-format': ['fail form-changed $.finished'],
  'timestamp-format-variant-relative': ['fail form-changed $.finished'],
  'enum-case': ['fail form-changed $.workers[*].state'],
  'enum-case-twin': ['review value-changed $.workers[0].note'],
  'sort-reversed': ['fail order-broken $'],
  'help-flag-gone': ["fail required-missing $.flags['--skip-hidden']"],
  'help-flag-gone-variant-removed': ["fail required-missing $.flags['--quiet']"],
  'schema-required-added': ['fail input-narrowed $.result.tools[0].inputSchema.properties.limit.required'],
  'schema-required-added-variant-enum-lost': ['fail input-narrowed $.result.tools[0].inputSchema.properties.sort.enum'],
  'yaml-unquoted': ['review type-changed $.env[0].value'],
  'yaml-unquoted-variant-indent': ['fail required-missing $.ports'],
  'xml-attribute-lost': ["fail required-missing $.testsuite['@tests']"],
  'scalar-quoted': ['fail form-changed $'],
  'empty-became-line': ['fail unexpected-content $'],
};

// Breaks that were invented after public bug reports, each with a harmless twin.
const unedited = readFileSync(new URL('../../fixtures/unedited.jsonl', import.meta.url), 'utf8')
  .replaceAll('{now}', new Date().toISOString().slice(0, 19))
  .trim()
  .split('\n')
  .map(JSON.parse)
  .filter(({ base }) => !base.stderr);

test.each(unedited)('$name', async ({ name, base, candidate }) => {
  expect(await causes(base.stdout, candidate.stdout)).toEqual(CAUSES[name] ?? []);
});

const LINT = 'a.ts:1:8: error: Use const here.\nb.ts:2:1: warning: Remove it.\nFor more information, see the manual.\n';
const HELP = (about) =>
  `Usage: kiln [options]\n\nOptions:\n  -q, --quiet  Do not print progress\n  --heat <n>   ${about}\n`;

test.each([
  ['a status code', ' M src/a.ts\n?? b.ts\n', 'src/a.ts\n?? b.ts\n', 'required-missing'],
  ['the current entry', '  fix/a\n* main\n', '  fix/a\n  main\n', 'required-missing'],
  ['the sign of an added line', '@@ -1 +1,2 @@\n one\n+two\n', '@@ -1 +1,2 @@\n one\n two\n', 'required-missing'],
  ['a passing test', 'ok 1 - adds\n1..1\n', 'not ok 1 - adds\n1..1\n', 'required-missing'],
  ['an entry in prose', 'rye flour\n(a note here)\nsea salt\n', 'rye flour\n(a note here)\n', 'required-missing'],
  ['a severity', LINT, LINT.replace('warning: ', ''), 'required-missing'],
  ['a word of code', 'T(\n  id int key,\n  a text\n);\n', 'T(\n  id int,\n  a text\n);\n', 'required-missing'],
  ['a name of an enumeration', 'kiln 1.4.0 fast,quiet\n', 'kiln 1.4.0 fast\n', 'fact-lost'],
  ['a bound in a value', '{"needs":"libc6 (>= 2.34), tar"}', '{"needs":"libc6, tar"}', 'fact-lost'],
  ["a flag's default", HELP('How hot (default: low)'), HELP('How hot'), 'fact-lost'],
  ['the order of arguments', '{"args":["to","from"]}', '{"args":["from","to"]}', 'order-broken'],
])('losing %s fails', async (_, base, candidate, rule) => {
  expect((await causes(base, candidate)).map((line) => line.split(' ', 2).join(' '))).toEqual([`fail ${rule}`]);
});

test.each([
  ['a diagnostic is reworded', LINT, LINT.replace('Use const here', 'Never reassigned')],
  ['a pointer to the manual goes', LINT, LINT.replace(/For more.*\n/, '')],
  ["a flag's description is reworded", HELP('How hot'), HELP('How hot').replace('Do not print', 'Hide')],
  ['code is put on one line', 'T(\n  id int key,\n  a text\n);\n', 'T(id int key, a text);\n'],
  ['asides go', 'On the shelf\n  (ask for more)\nNothing else\n', 'On the shelf\nNothing else\n'],
  ['a note on progress goes', 'Reading the list...\nrye flour\nsea salt\n', 'rye flour\nsea salt\n'],
  [
    'a description is reworded',
    '{"description":"Inspect and manage the cache."}',
    '{"description":"Look into and manage the cache."}',
  ],
  ['bullets change', '* one thing\n* another\n', '- one thing\n- another\n'],
  ['three lines in falling order are sorted', 'c.ts\nb.ts\na.ts\n', 'a.ts\nb.ts\nc.ts\n'],
])('it does not fail when %s', async (_, base, candidate) => {
  expect((await causes(base, candidate)).filter((line) => !line.startsWith('review'))).toEqual([]);
});
