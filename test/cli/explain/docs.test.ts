import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Project, REPO } from '../../support/project.js';

test('the reports on the budgets page are what the example prints', () => {
  const blocks = readFileSync(join(REPO, 'docs/budgets.md'), 'utf8').matchAll(/^```\w+\n(.*?)^```$/gms);
  const [, failure, migration, review, , explanation] = [...blocks].map(([, text]) => text);
  const project = new Project();
  for (const folder of ['contracts', 'workloads', 'golden', 'examples'])
    cpSync(join(REPO, folder), project.path(folder), { recursive: true });
  const cli = 'examples/tasks/tasks.js';
  project.write({ [cli]: project.read(cli).replace('status: statusOf(task)', '$&, name: task.title') });

  expect(project.run('explain', 'list/crowded').stdout.slice(0, explanation.length)).toBe(explanation);
  expect(project.run('check', 'list/crowded').stdout).toContain(failure);
  project.write({ 'contracts/migrations/names.yaml': migration });
  expect(project.run('check', 'list/crowded').stdout).toContain(review);
});
