import { recorded } from '../../support/project.js';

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
  return recorded(contract, base, files).write({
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
