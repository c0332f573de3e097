import { marked } from 'marked';
import { expect, test } from 'vitest';
import { findingsOf, Project } from '../../support/project.js';
import { changeWithMarkup, JUSTIFICATION, MARKUP, todos, withUnits } from './fixtures.js';

const FORMATS = ['text', 'markdown', 'junit', 'html'];
const ENTITIES = { lt: '<', gt: '>', quot: '"', amp: '&', '#39': "'" };

/** The words that a reader of each format sees, with the JSON report. */
function reportsOf(project) {
  const report = project.report('check', ...FORMATS.flatMap((format) => ['--report', `${format}=r.${format}`]));
  const shown = (markup) =>
    markup.replace(/<[^>]*>/g, '').replace(/&(lt|gt|quot|amp|#39);/g, (_, name) => ENTITIES[name]);
  const sources = [marked.parse(project.read('r.markdown')), project.read('r.junit'), project.read('r.html')];
  return { report, sources, pages: [project.read('r.text'), ...sources.map(shown)] };
}

const plain = (count) => ({ todos: todos(count) });
const named = (count) => ({ todos: todos(count, ({ title }) => ({ name: title })) });
const reviews = (report) =>
  Object.fromEntries(findingsOf(report).flatMap(({ rule, review }) => (review ? [[rule, review]] : [])));
const occurrences = (page, text) => page.split(text).length - 1;

test('one increase past four limits is told once, in every format', () => {
  const budget = { max: { lines: 50 }, perUnit: { lines: 4 }, hard: { bytes: 1000, source: 'The host.' } };
  const { report, pages } = reportsOf(withUnits({ budget }, plain).write({ 'out-11': named(11) }));
  const path = '$.todos[*].name';
  expect(reviews(report)).toMatchObject({
    'budget-growth': { metric: 'tokens', against: 'baseline', grew: [{ path, note: 'new' }] },
    'budget-exceeded': { size: 59, grew: [{ path, change: 11 }], redundancy: { needed: 9, saves: 58 } },
    'hard-limit': { metric: 'bytes', grew: [{ path }], longestList: { path: '$.todos', items: 11 } },
    'budget-per-unit': { case: 'tool/large', grew: [{ path, change: 11 }], redundancy: { saves: 5.1 } },
  });
  expect(report.cases.map(({ display }) => display)).toEqual([undefined, undefined]);
  // JUnit has a test for the case, and another for the contract.
  for (const page of pages.toSpliced(2, 1)) {
    const told = ['Grew in', 'To remove redundancy', `${path} equals $.todos[*].title`, '$.todos has 11 items'];
    for (const text of [
      ...told,
      '9 over the maximum of 50',
      'Each unit costs 5.1 lines',
      'no justification can raise it',
    ])
      expect(occurrences(page, text), text).toBe(1);
    expect(page).not.toContain('To justify');
  }
  expect(new Set(findingsOf(report).flatMap(({ review, cause }) => (review ? cause : []))).size).toBe(1);
});

test('a justified increase gets a section for its reviewer, in every format', () => {
  const project = withUnits({ budget: { max: { lines: { small: 10, large: 50 } }, perUnit: { lines: 4 } } }, plain);
  const contract = project.read('contracts/tool.yaml').replace('large: 50', 'large: 62');
  const allow = [
    { rule: 'budget-growth', upTo: { tokens: 200, lines: 12 } },
    { rule: 'budget-per-unit', upTo: { lines: 2 } },
  ];
  const migration = { reason: 'Tasks have names.', cases: ['tool'], allow, justification: JUSTIFICATION };
  project.write({ 'contracts/tool.yaml': contract, 'contracts/migrations/names.yaml': migration, 'out-11': named(11) });
  const { report, pages } = reportsOf(project);
  const growth = report.cases[1].candidate.tokens - report.cases[1].base.tokens;
  expect(report.verdict).toBe('review');
  expect(reviews(report)).toMatchObject({
    'budget-growth': { increase: { from: 16, to: 200, measured: growth, headroom: 200 - growth } },
    'contract-weakened': { case: 'tool/large', increase: { from: 50, to: 62, measured: 59, headroom: 3 } },
    'budget-per-unit': { increase: { from: 4, to: 6, measured: 5.1 } },
  });
  const facts = ['budget.max of tool/large', 'from 50 to 62 lines', '$.todos[*].name +11 (new)'];
  for (const page of pages)
    for (const text of [...facts, 'would have been enough (9 needed)', ...Object.values(JUSTIFICATION)])
      expect(page).toContain(text);
  expect(occurrences(pages[0], 'Limit:')).toBe(1);
});

test('a lowered limit names the largest paths, or those that grow with the units', () => {
  const project = withUnits({ require: ['$..*'] }, (count) => JSON.stringify(named(count)));
  const budget = 'budget: { max: { tokens: 100 }, perUnit: { tokens: 1 } }';
  project.write({ 'contracts/tool.yaml': project.read('contracts/tool.yaml') + budget });
  const { stdout } = project.run('check');
  expect(project.run('check', 'tool/large').stdout).toMatch(/Largest in tokens: \$\.todos\[\*\]\.title \d+, /);
  expect(stdout).toMatch(/Grew in tokens over tool\/small: \$\.todos \+\d+ \(1 to 11 items\)/);
  expect(stdout).not.toContain('redundancy');
});

test('diff offers no option that would save too little, and does not tokenize a huge output again', () => {
  const files = { 'old.json': plain(1), 'new.json': plain(20), 'huge.json': plain(8000) };
  const project = new Project().write(files);
  expect(project.run('diff', 'old.json', 'new.json').stdout).not.toContain('redundancy');
  const { stdout } = project.run('diff', 'old.json', 'huge.json');
  expect(stdout).toMatch(/Grew in bytes: \$\.todos \+[\d,]+ \(1 to 8,000 items\)/);
  expect(stdout).toContain('Not measured in an output this large');
});

test('markup in a key, a value and a justification shows as text', () => {
  const { sources, pages } = reportsOf(changeWithMarkup());
  for (const source of sources) expect(source).not.toMatch(/<img|<strong>bold|<a href="http|\]\]>/);
  for (const page of pages)
    for (const text of [`$['${MARKUP}'] +1 (new)`, `It shows ${MARKUP} to`]) expect(page).toContain(text);
  // The text report quotes no added value.
  for (const page of pages.slice(1)) expect(page).toContain(`"${MARKUP}"`);
});
