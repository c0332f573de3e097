import { expect } from 'vitest';
import { failures, updated } from '../../support/project.js';

/** A CLI that prints its workload's tasks, as `template` says. */
export const TOOL = `printf "$(cat "$(dirname "$0")/template")" "$(cat tasks)"`;

export const contract = (keys = {}) => ({
  cli: ['sh', '{repo}/tool.sh'],
  format: 'json',
  workloads: ['w'],
  require: ['$.id', '$.tasks'],
  digests: ['$.sig'],
  ...keys,
});

export const template = (fields = {}) =>
  JSON.stringify({ id: 1, sig: 'a', tasks: 'TASKS', ...fields }).replace('"TASKS"', '[%s]');

export const tasks = (count) => Array.from({ length: count }, (_, index) => `"task number ${index}"`).join();

export const FILES = {
  'tool.sh': TOOL,
  template: template(),
  'workloads/w/tasks': tasks(10),
  'contracts/tool.yaml': contract(),
};

/** A repository with a recorded project on main, and a new branch checked out. */
export function onBranch(files = {}) {
  return updated({ ...FILES, ...files })
    .commit()
    .branch();
}

export function gate(project, ...args) {
  return project.commit().report('check', '--base', 'main', ...args);
}

/** The branch gets through the gate, and main passes once it is merged. */
export function expectToMerge(project, verdict) {
  const report = gate(project);
  expect({ failures: failures(report), errors: report.errors, verdict: report.verdict }).toEqual({
    failures: [],
    errors: [],
    verdict,
  });
  const branch = project.git('branch', '--show-current');
  project.git('checkout', 'main');
  project.git('merge', '--no-edit', branch);
  expect(project.report('check', '--base', 'main').verdict).toBe('pass');
}

export const JUSTIFICATION = {
  consumer: 'The planner reads it.',
  evidence: 'https://example.com/trial',
  alternatives: 'A second call costs more.',
};

export const migration = (...allow) => ({ reason: 'Intended.', cases: ['tool'], allow, justification: JUSTIFICATION });
