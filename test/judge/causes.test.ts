import { expect, test } from 'vitest';
import { diff } from '../../src/features/diff.js';
import { changesetBlocks } from '../../src/render/report/cases.js';
import { renderText } from '../../src/render/report/render.js';
import { storiesOf } from '../../src/render/report/stories.js';
import { catContract, Project } from '../support/project.js';

const TOOLS = { require: ['$..*'], inputSchemas: ['$.tools[*].inputSchema'], instructions: ['$.tools[*].description'] };

function judged(keys, ...outputs) {
  const { root } = new Project().write({ 'c.yaml': catContract({ budget: { growth: 'off' }, ...keys }) });
  return diff(...outputs.map((output) => ({ text: JSON.stringify(output) })), { cwd: root, contract: 'c.yaml' });
}

const target = { type: 'string', description: 'The exact element from the page snapshot' };
const tool = (name, properties, required = [], description = `Perform ${name} on a web page.`) => ({
  name,
  description,
  inputSchema: { type: 'object', properties, required },
});
const tools = (...some) => ({ tools: some });

test.each([
  [
    'one argument renamed in two tools',
    TOOLS,
    tools(tool('click', { ref: target }, ['ref']), tool('hover', { ref: target }, ['ref'])),
    tools(tool('click', { target }, ['target']), tool('hover', { target }, ['target'])),
    1,
    ['renamed to `target`', 'In click, hover.'],
  ],
  [
    'two arguments that became required',
    TOOLS,
    tools(tool('click', { ref: target }), tool('type', { text: target })),
    tools(tool('click', { ref: target }, ['ref']), tool('type', { text: target }, ['text'])),
    2,
    ['$.tools[click].inputSchema', '$.tools[type].inputSchema'],
  ],
  [
    'two enums at one path that lost different values',
    TOOLS,
    tools(tool('get', { as: { enum: ['a', 'b'] } }), tool('put', { as: { enum: ['c', 'd'] } })),
    tools(tool('get', { as: { enum: ['a'] } }), tool('put', { as: { enum: ['c'] } })),
    2,
    ['accepts "b"', 'accepts "d"'],
  ],
  [
    'a tool that left, and one under a new name',
    TOOLS,
    tools(tool('page_click', {}), tool('page_install', {}), tool('page_run_code', { code: target })),
    tools(tool('page_click', {}), tool('page_drop', { at: {} }), tool('page_run_code_unsafe', { code: target })),
    1,
    ['page_run_code was renamed to page_run_code_unsafe.', 'content-added $.tools: page_drop, page_run_code_unsafe'],
  ],
  [
    'a key that left a result, and the text that repeats the result',
    { require: ['$..*'], facts: ['$.text'] },
    { text: 'Done: {\n  "gitDir": "a/.git",\n  "ok": true\n}', result: { gitDir: 'a/.git', ok: true } },
    { text: 'Done: {\n  "ok": true\n}', result: { ok: true } },
    1,
    ['$.result.gitDir'],
  ],
  [
    'a flag that left, and the sentence that named it',
    { require: ['$..*'], facts: ['$.text'] },
    { text: 'Lists jobs. Use --all for more.', flags: { '--all': 'show all', '--short': 'ids' } },
    { text: 'Lists jobs.', flags: { '--short': 'ids' } },
    1,
    ["$.flags['--all']"],
  ],
  [
    'a call that now gives an error, and all that its result held',
    { protocol: 'mcp', call: 'add', require: ['$..*'], facts: ['$.content[*].text'] },
    { content: [{ type: 'text', text: 'The sum of 1 and 2 is 3.', annotations: { priority: 1 } }] },
    { content: [{ type: 'text', text: 'No such tool.' }], isError: true },
    1,
    ['FAIL exit-changed', 'NOTE content-added $.isError'],
  ],
  [
    'a text that was cut down',
    { facts: ['$.text'] },
    { text: 'Closed T-1, T-2, T-3 and T-4 today' },
    { text: 'Closed some today' },
    1,
    ['The text lost 4 facts.'],
  ],
  [
    'an object that was cut down, beside one other loss',
    { require: ['$..*'] },
    { audit: { a: 1, b: 2, c: 3, d: 4, e: 5 }, next: { title: 'Fix it', id: 1 } },
    { audit: { e: 5 }, next: { id: 1 } },
    2,
    ['It lost 4 values: a, b, c, d.', '$.next.title'],
  ],
  [
    'a new column that pushed the others along',
    { require: ['$..*'], decode: { '$.rows': 'csv' } },
    { rows: 'a,b,c\n1,2,3\n' },
    { rows: 'z,a,b,c\n0,1,2,3\n' },
    1,
    ['column-moved $.rows[*].a', 'Also at $.rows[*].b, $.rows[*].c.'],
  ],
  [
    'an error in place of a result',
    { protocol: 'mcp', request: 'tools/list', require: ['$..*'] },
    tools(tool('click', {})),
    { error: { code: -32603, message: 'No browser' } },
    1,
    ['The request now gives an error.', 'With it: required-missing.'],
  ],
])('%s', async (_, keys, base, candidate, causes, texts) => {
  const report = await judged(keys, base, candidate);
  expect(storiesOf(report).filter(({ finding }) => finding.severity === 'fail')).toHaveLength(causes);
  for (const text of texts) expect(renderText(report)).toContain(text);
});

test('a changeset names the item that a finding names, and any output but stdout', async () => {
  const [result] = (await judged(TOOLS, tools({ name: 'click', title: 'Click' }), tools({ name: 'click' }))).cases;
  result.changeset.push({ type: 'REMOVE', output: 'stderr', path: '$', oldValue: 'Done' });
  expect(JSON.stringify(changesetBlocks(result))).toMatch(/"\$\.tools\[click\]\.title".*"stderr \$"/);
});
