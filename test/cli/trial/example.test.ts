import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { Project, REPO } from '../../support/project.js';
import { trialProject } from './support.js';

const PAGE = readFileSync(join(REPO, 'docs/trials.md'), 'utf8');
const CLI = 'examples/tasks/tasks.js';

function example() {
  const project = new Project().write({ 'package.json': { type: 'module' } });
  for (const folder of ['contracts', 'examples', 'golden', 'workloads'])
    cpSync(join(REPO, folder), project.path(folder), { recursive: true });
  return project;
}

test('the example ends as the manual says', () => {
  const project = example();
  const remove = (text) => project.write({ [CLI]: project.read(CLI).replace(text, '') });
  remove(', null, 2');
  expect(project.report('trial', 'pick-task', '--dry-run')).toMatchObject({ exit: 0, calls: 18 });
  const compact = project.run('trial', 'pick-task');
  expect(PAGE).toContain(`$ contract trial pick-task\n${compact.stdout.split('\n').at(-2)}\n`);
  expect(compact.exit).toBe(0);
  remove(', status: statusOf(task)');
  expect(project.report('trial', 'pick-task')).toMatchObject({ exit: 1, claims: { quality: { status: 'refuted' } } });
});

test("a model's saved answers replay as the manual says", () => {
  const project = example();
  project.write({ [CLI]: project.read(CLI).replace(', null, 2', '').replace(', status: statusOf(task)', '') });
  const { stdout } = project.run('trial', 'hand-over');
  expect(PAGE).toContain(`$ contract trial hand-over\n${stdout.split('\n').at(-2)}\n`);
});

test('--prune finds a key that the scripted agent needs, and one that it does not', () => {
  const project = example();
  const trial = parse(project.read('contracts/trials/pick-task.yaml'));
  project.write({ 'contracts/trials/pick-task.yaml': { ...trial, repeats: 1, tasks: trial.tasks.slice(0, 1) } });
  const { parts } = project.report('trial', 'pick-task', '--prune', '--parts', '3');
  expect(parts.map(({ path, status, missed }) => [path, status, ...missed.map(({ id }) => id)])).toEqual([
    ['$.todos', 'needed', 'ready', 'blocked', 'leaves-claimed'],
    ['$.todos[*].title', 'unneeded'],
    ['$.todos[*].id', 'needed', 'ready', 'blocked'],
  ]);
});

test("the manual's recipe is a valid trial", () => {
  const recipe = parse(/```yaml\n(.*?)```/s.exec(PAGE)[1]);
  recipe.consumer.run = ['false'];
  const project = example().write({ 'contracts/trials/recipe.yaml': recipe });
  expect(project.report('trial', 'recipe', '--dry-run')).toMatchObject({ exit: 0, calls: 18 });
});

test('every format shows each pair, ends on the conclusion, and keeps an answer text', () => {
  const body = `case "$prompt" in *history*) echo T-7 ;; *) printf '<img src=x> @team\\n\`\`\`\\n::error::\\033[2J' ;; esac`;
  const project = trialProject({ body });
  const reports = ['json', 'markdown', 'html'].flatMap((format) => ['--report', `${format}=${format}`]);
  const { stdout: text, stderr, exit } = project.run('trial', 't', ...reports);
  const { conclusion, pairs } = JSON.parse(project.read('json'));
  const [markdown, html] = [marked.parse(project.read('markdown')), project.read('html')];
  expect([exit, stderr]).toEqual([1, '']);
  expect(text.endsWith(`\n${conclusion}\n`)).toBe(true);
  expect(text).toContain('--report json=evidence/t.json');
  for (const page of [text, markdown, html]) {
    const order = page.match(/\d\. (base|candidate|none)/g).map((cell) => cell.slice(3));
    expect(order).toEqual(pairs.flatMap((pair) => pair.order));
    expect(page).toContain('next/1, next/2: candidate missed blocked (critical).');
    expect(page).toContain(conclusion);
    expect(page).not.toContain('\x1b');
    expect(page).not.toMatch(/^\s*::error/m);
  }
  for (const page of [markdown, html]) {
    expect(page).toContain('img src=x');
    expect(page).not.toContain('<img');
  }
});
