import { describe, expect, test } from 'vitest';
import { compareInstructions } from '../../src/obligations/compare.js';

const CHORES = ['Open the shutters', 'Warm the ovens', 'Weigh the flour', 'Feed the starter', 'Wipe the counter'];
const list = (items) => items.map((item) => `- ${item}.`).join('\n');
const inDocument = (text) =>
  [
    `# Guide\n\nYou help the bakery with its daily work.\n\n## Morning\n\n${list(CHORES)}`,
    `## Work\n\nWear an apron.\n\n${text}\n\nSmile at customers.`,
    `## Evening\n\n${list(['Count the till', 'Sweep the floor', 'Lock the door'])}\n`,
  ].join('\n\n');
const spansLost = (before, after) => compareInstructions(before, after).lost.map(({ span }) => span);

describe.each([
  ['alone', (text) => text],
  ['in a document', inDocument],
])('%s', (_, place) => {
  test.each([
    'Run the suite unless the change is trivial.',
    'If the change touches code, run the suite.',
    'For large changes, run the suite.',
    'In interactive mode, run the suite.',
    'Run the suite (skip for documentation changes).',
    'Run the suite (Linux only).',
    'Run the suite. Skip this step for documentation changes.',
    'Run the suite. This does not apply to hotfixes.',
    'Run the suite.\n\n**Exception:** hotfixes go straight out.',
    'If the change is risky:\n- Run the suite.',
  ])('a rule is narrowed in %j', (after) => {
    expect(spansLost(place('Run the suite.'), place(after))).toEqual(['Run the suite']);
  });

  test.each([
    'Run the suite. If it fails, fix it.',
    'Run the suite, even if the change is small.',
    'Run the suite when you are done.',
    'Run the suite. Do not skip this step.',
    'Run the suite.\n\n### Images\n\nResize each image. Skip this step if there are none.',
  ])('a rule is not narrowed in %j', (after) => {
    expect(spansLost(place('Run the suite.'), place(after))).toEqual([]);
  });

  test.each([
    ['Never pass a path outside the project.', 'A path.'],
    ['Never delete a branch.', 'Never delete a branch without asking.'],
    ['Read the brief, and do not open the plan file.', 'Read the brief and the plan file.'],
    ['Dates use ISO format.', ''],
    ['Amounts are always in cents.', ''],
    ['Report the result (say that it failed).', 'Report the result.'],
    ['Back up the database, so run the dump.', 'Run the dump.'],
    ['Upload at most 1000 MB.', 'Upload at most 1024 MB.'],
    ['Merge if no other check is red.', 'Merge if a check is red.'],
    ['Copy it from staging to production.', 'Copy it from production to staging.'],
  ])('%j is lost in %j', (before, after) => {
    expect(spansLost(place(before), place(after))).toEqual([before.slice(0, -1)]);
  });

  test.each([
    ['Take a screenshot of the selected page.', 'Take a screenshot of the target page.'],
    ['Never pass a path outside the project.', 'The path must stay within the project.'],
    ['See rule #1 above.', 'See rule 1 above.'],
    ['Read [schema.yaml](./schema.yaml) first.', 'Read `references/schema.yaml` first.'],
    ['Run `ls "$CONFIG"/hooks`.', 'Run `ls ~/.config/hooks`.'],
  ])('%j loses nothing in %j', (before, after) => {
    expect(spansLost(place(before), place(after))).toEqual([]);
  });
});

test.each([
  ['Process rows 1 to 10 inclusive.', 'Process rows 1 to 10.'],
  ['Stop the server, then do not restart it.', 'Do not restart it, then stop the server.'],
])('a small edit to %j is a loss', (before, after) => {
  expect(spansLost(before, after)).toEqual([before.slice(0, -1)]);
});

test.each([(text) => text, inDocument])('a neighbour that grew does not stand in for a deleted rule (%#)', (place) => {
  const [before, after] = ['Run a query. Only SELECT statements are allowed.', 'Run a SQL query against the database.'];
  expect(spansLost(place(before), place(after))).toEqual(['Only SELECT statements are allowed']);
});

test('a removed section is one loss, with its lines and its heading', () => {
  const section = '## Deliveries\n\n- Sign the note.\n- Never leave crates outside.\n- Refrigerate the butter.';
  const before = `${inDocument('Slice the bread.')}\n${section}\n`;
  expect(compareInstructions(before, inDocument('Slice the bread.')).lost).toMatchObject([
    { fate: 'removed', heading: 'Deliveries', lines: [29, 31] },
  ]);
});

test('a compaction gives few findings, which still reach its last section', () => {
  const section = (at, step) => `## Part ${at}\n\nOpen valve v${at}.\n\n${step}`;
  const [before, after] = [(at) => `Never drain tank t${at}.`, () => ''].map((step) =>
    Array.from({ length: 60 }, (_, at) => section(at, step(at))).join('\n\n'),
  );
  const { lost } = compareInstructions(before, after);
  expect(lost).toHaveLength(20);
  expect(lost.at(-1).span).toContain('Never drain tank t59');
});
