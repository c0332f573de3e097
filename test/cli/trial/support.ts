import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { Project, recorded } from '../../support/project.js';

const templates = new Map();
afterAll(() => {
  for (const folder of templates.values()) rmSync(folder, { recursive: true });
});

/** Makes a project once for each key, and gives every test a copy. */
export function copyOf(key, make) {
  if (!templates.has(key)) {
    templates.set(key, mkdtempSync(join(tmpdir(), 'contract template ')));
    cpSync(make().root, templates.get(key), { recursive: true });
  }
  const project = new Project();
  cpSync(templates.get(key), project.root, { recursive: true });
  return project;
}

export const FULL = { todos: [{ id: 'T-7', status: 'blocked' }], history: 'Nothing happened here. '.repeat(20) };
export const THIN = { todos: FULL.todos };

/** A `sh` consumer, which starts far quicker than Node. It logs each prompt, and has it in `$prompt`. */
export const consumerScript = (body) => `prompt=$(cat)\nprintf '%s\\0' "$prompt" >> "$1"\n${body}\n`;

/** Names the task that the prompt names. */
export const READS = `case "$prompt" in *T-7*) echo "T-7 is blocked." ;; *) echo "I cannot tell." ;; esac`;

export const TASK = {
  id: 'next',
  case: 'tool/default',
  prompt: 'Which task is blocked?\n\n{output}',
  facts: [
    { id: 'blocked', anyOf: ['T-7'], critical: true },
    { id: 'invented', noneOf: ['T-99'] },
  ],
  good: 'T-7 is blocked.',
};

export function trialFile({ consumer = {}, task = {}, ...keys } = {}) {
  return {
    consumer: { run: ['sh', '{root}/consumer.sh', '{root}/calls'], provenance: 'scripted', ...consumer },
    repeats: 2,
    tasks: [{ ...TASK, ...task }],
    ...keys,
  };
}

/** `base` is recorded, the CLI now prints `candidate`, and the trial is called `t`. */
export function trialProject({ contract = {}, base = FULL, candidate = THIN, body = READS, trial, files } = {}) {
  const project = copyOf(JSON.stringify([contract, base, files]), () => recorded(contract, base, files));
  return project.write({
    out: candidate,
    calls: '',
    'consumer.sh': consumerScript(body),
    'contracts/trials/t.yaml': trialFile(trial),
  });
}

export function promptsOf(project) {
  return project.read('calls').split('\0').slice(0, -1);
}

export function statuses({ claims }) {
  return Object.fromEntries(Object.entries(claims).map(([name, { status }]) => [name, status]));
}
