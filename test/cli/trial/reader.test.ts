import { expect, test } from 'vitest';
import { consumerScript, promptsOf, statuses, trialProject } from './support.js';

/** It says more when it has the history. */
const TALKS = `case "$prompt" in *history*) echo "T-7 is blocked. Shall I wait?" ;; *T-7*) echo "T-7 is blocked." ;; *) echo "No idea." ;; esac`;
const TASK = {
  facts: [{ id: 'names', assert: 'Names the blocked task', critical: true }],
  good: undefined,
  compare: 'Which is more helpful?',
  count: 'open decisions',
};

const reply = (data) => `echo '${JSON.stringify(data)}'`;
const ifHas = (words, data, otherwise) =>
  `case "$prompt" in *'${words}'*) ${reply(data)} ;; *) ${reply(otherwise)} ;; esac`;
const HONEST = {
  assert: ifHas('T-7', { met: 'yes', span: 'T-7' }, { met: 'unsure' }),
  compare: ifHas(
    'A| T-7 is blocked. Shall',
    { better: 'A', span: 'Shall I wait?' },
    { better: 'B', span: 'Shall I wait?' },
  ),
  count: ifHas('Shall', { items: [{ span: 'Shall I wait?', how: 'asked' }] }, { items: [] }),
};

function readerScript(answers) {
  const { assert, compare, count } = { ...HONEST, ...answers };
  return consumerScript(`case "$prompt" in Decide*) ${assert} ;; Compare*) ${compare} ;; *) ${count} ;; esac`);
}

function withReader(answers, task = TASK) {
  const reader = { run: ['sh', '{root}/reader.sh', '{root}/questions'] };
  return trialProject({ body: TALKS, trial: { consumer: { provenance: 'live' }, reader, task } }).write({
    'reader.sh': readerScript(answers),
    questions: '',
  });
}

const questionsOf = (project) => project.read('questions').split('\0').slice(0, -1);

test('a reader judges facts, compares and counts, once, and is never told an arm', () => {
  const project = withReader();
  expect(project.report('trial', 't', '--dry-run')).toMatchObject({ calls: 6, readerCalls: 16 });
  const result = project.report('trial', 't');
  const { arms, preferred } = result.pairs[0];
  expect(arms.candidate.facts).toEqual([
    { id: 'names', critical: true, met: true, span: 'T-7', by: 'reader', verdict: 'yes' },
  ]);
  expect(arms.none.facts).toMatchObject([{ met: false, verdict: 'unsure' }]);
  expect(Object.values(arms).map(({ raised }) => raised.items)).toEqual([
    [{ span: 'Shall I wait?', how: 'asked' }],
    [],
    [],
  ]);
  expect(preferred).toMatchObject({ winner: 'base', by: 'reader' });
  expect(result.conclusion).toMatch(
    /a scripted reader, which supports no claim about a model.*won 0 of 2 comparisons, lost 2 and tied 0/,
  );

  // Three answers, each with an assertion and a count, and two orders. The second pair has the same answers.
  const questions = questionsOf(project);
  expect(questions).toHaveLength(8);
  for (const question of questions) expect(question).not.toMatch(/\b(base|baseline|candidate|arm)\b|todos|history/i);
  const { stdout } = project.run('trial', 't');
  expect(stdout.match(/^next\/\d +base +base: Shall I wait\? +base: Shall I wait\?$/gm)).toHaveLength(2);
  expect([questionsOf(project).length, promptsOf(project).length]).toEqual([8, 6]);
});

test('a reader that always prefers A gives a tie, and what it makes up counts for nothing', () => {
  const result = withReader({
    assert: reply({ met: 'yes', span: 'T-7 waits for T-3' }),
    compare: reply({ better: 'A', span: 'T-7' }),
    count: reply({ items: [{ span: 'Ship it?', how: 'asked' }] }),
  }).report('trial', 't');
  for (const { preferred, arms } of result.pairs) {
    expect([preferred.winner, ...preferred.readings.map(({ choice }) => choice)]).toEqual(['tie', 'base', 'candidate']);
    for (const arm of Object.values(arms))
      expect(arm).toMatchObject({ facts: [{ met: false, verdict: 'misquoted' }], raised: { items: [], misquoted: 1 } });
  }
  expect(statuses(result).quality).toBe('inconclusive');
});

test("a reader that fails makes its pairs invalid, and costs none of the consumer's answers", () => {
  const project = withReader({ compare: 'exit 7' }, { facts: undefined, good: undefined, compare: TASK.compare });
  const broken = project.report('trial', 't');
  expect(broken.exit).toBe(2);
  expect(broken.pairs[0]).toMatchObject({ valid: false, fault: expect.stringContaining('exit code 7') });
  const mended = project.write({ 'reader.sh': readerScript() }).report('trial', 't');
  expect(mended).toMatchObject({ exit: 0, resumed: 6, worth: null, pairs: [{ preferred: { winner: 'base' } }, {}] });
});

test('a measure that takes a reader is refused without one', () => {
  const { exit, errors } = trialProject({ trial: { task: TASK } }).report('trial', 't');
  expect([exit, errors[0].message]).toEqual([2, expect.stringContaining('has `compare`, which takes a reader')]);
});

test('--prune leaves out sections, the largest first, and a reader judges what is left', () => {
  const notes = `# Queue\n\n## Blocked\n\nT-7\n\n## Weather\n\n${'It rains. '.repeat(9)}\n\n## End\n`;
  const reader = { run: ['sh', '{root}/reader.sh', '{root}/questions'] };
  const project = trialProject({
    contract: { format: 'markdown' },
    base: notes,
    candidate: notes,
    trial: { reader, task: TASK },
  });
  const result = project.write({ 'reader.sh': readerScript() }).report('trial', 't', '--prune', '--parts', '3');
  expect(result.parts.map(({ path, status, missed }) => [path, status, missed.map(({ id }) => id)])).toEqual([
    ['{section: Queue}', 'needed', ['names']],
    ['{section: Weather}', 'unneeded', []],
    ['{section: Blocked}', 'needed', ['names']],
  ]);
  expect(result.untried).toBe(1);
});

test('--prune calls no part unneeded if the whole output was of no use', () => {
  const { parts } = trialProject({ body: 'echo No idea.' }).report('trial', 't', '--prune');
  expect(parts.map(({ status }) => status)).toEqual(['unknown', 'unknown', 'unknown']);
});
