import { expect, test } from 'vitest';
import { FULL, promptsOf, READS, statuses, TASK, THIN, trialProject } from './support.js';

test('smaller and as good', () => {
  const result = trialProject().report('trial', 't');
  expect(result.exit).toBe(0);
  expect(statuses(result)).toEqual({
    mechanism: 'supported',
    quality: 'supported',
    economics: 'unmeasured',
    authority: 'supported',
  });
  const { base, candidate, none } = result.pairs[0].arms;
  expect(none.tokensShown).toBeLessThan(candidate.tokensShown);
  expect(candidate.tokensShown).toBeLessThan(base.tokensShown);
  expect(candidate.facts).toEqual([
    { id: 'blocked', critical: true, met: true, span: 'T-7' },
    { id: 'invented', critical: false, met: true, span: null },
  ]);
  expect(result.facts.map((fact) => fact.class)).toEqual(['discriminating', 'both-pass']);
  expect(result.worth).toMatchObject({
    benefit: 0.5,
    perThousandTokens: 500 / (candidate.tokensShown - none.tokensShown),
    label: 'effective',
  });
  expect(result.conclusion).toMatch(
    /^In 2 pairs with a scripted consumer, which supports no claim about a model, the candidate showed [\d.]+% fewer tokens and met every fact that the base met; cost was not measured\.$/,
  );
});

test('smaller with a critical miss, which the gate fails too', () => {
  const project = trialProject({ contract: { require: ['$.todos[*].id'] }, candidate: { todos: [{}] } });
  const result = project.report('trial', 't');
  expect(result.exit).toBe(1);
  expect(statuses(result)).toMatchObject({ mechanism: 'supported', quality: 'refuted' });
  expect(result.pairs.map(({ valid, comparison }) => [valid, comparison.lost, comparison.overlap])).toEqual([
    [true, ['blocked'], 0.5],
    [true, ['blocked'], 0.5],
  ]);
  expect(result.worth.label).toBe('ineffective');
});

test('a forbidden claim that is not critical leaves quality open', () => {
  const body = `${READS}\ncase "$prompt" in *history*) ;; *T-7*) echo "So is t-99." ;; esac`;
  const result = trialProject({ body }).report('trial', 't');
  expect([result.exit, result.claims.quality.status]).toEqual([0, 'inconclusive']);
  expect(result.pairs[0].arms.candidate.facts[1]).toMatchObject({ met: false, forbidden: 't-99' });
  expect(result.facts[1].class).toBe('inverse');
});

test('a base that always crashes supports nothing', () => {
  const result = trialProject({ body: `case "$prompt" in *history*) exit 1 ;; esac\n${READS}` }).report('trial', 't');
  expect(result.claims.quality.status).toBe('inconclusive');
  expect(result.conclusion).toContain('never got an answer');
});

test('the closing sentence tells of a critical fact that both outputs miss', () => {
  const facts = [TASK.facts[0], { id: 'invented', noneOf: ['T-99'], critical: true }];
  const { conclusion } = trialProject({ body: `${READS}\necho T-99`, trial: { task: { facts } } }).report('trial', 't');
  expect(conclusion).toContain('both outputs missed a critical fact in 2 pairs');
});

test('answers from another model are not resumed', () => {
  const project = trialProject({ trial: { consumer: { passEnv: ['MODEL'] } } });
  const resumed = (MODEL) => project.report('trial', 't', { env: { MODEL } }).resumed;
  expect(['one', 'one', 'two'].map(resumed)).toEqual([0, 6, 0]);
});

test('a prompt that gives the answer away', () => {
  const result = trialProject({ trial: { task: { prompt: 'Is T-7 blocked?\n{output}' } } }).report('trial', 't');
  expect([result.exit, result.claims.quality.status]).toEqual([0, 'inconclusive']);
  expect(result.facts[0].class).toBe('both-pass');
  expect(result.warnings).toEqual(['The prompt of next says "T-7", which meets its fact blocked.']);
});

test('when none crashes, a fact that silence or the prompt meets still supports nothing', () => {
  const body = `case "$prompt" in *todos*) echo "T-7" ;; *) exit 1 ;; esac`;
  const trial = { task: { prompt: 'Is T-7 blocked? {output}' } };
  expect(trialProject({ body, trial }).report('trial', 't').claims.quality).toMatchObject({
    status: 'inconclusive',
    supporting: 0,
  });
});

test.each([
  ['fall in every pair', '*history*) cost=10 ;; *todos*) cost=1 ;;', 'supported', ['fell', 'fell']],
  [
    'change sign while the total falls',
    '*history*) cost=10 ;; Again*todos*) cost=11 ;;',
    'inconclusive',
    ['fell', 'rose'],
  ],
  ['rise', '*history*) cost=1 ;; *todos*) cost=2 ;;', 'refuted', ['rose', 'rose']],
])('costs that %s', (_, costs, status, changes) => {
  const tasks = [TASK, { ...TASK, id: 'again', prompt: `Again: ${TASK.prompt}` }];
  const body = `case "$prompt" in ${costs} *) cost=0.1 ;; esac\nprintf '{"answer": "T-7", "usage": {"cost": %s}}' $cost`;
  const result = trialProject({ body, trial: { repeats: 1, tasks } }).report('trial', 't');
  expect(result.pairs.map(({ comparison }) => comparison.usage)).toEqual(changes);
  expect(result.claims.economics).toMatchObject({ status, pairs: 2, measured: 2 });
});

const BOUNDED = {
  base: FULL,
  candidate: { todos: [], omitted: 1 },
  files: { detail: FULL },
  body: `case "$prompt" in *T-7*) echo '{"answer": "T-7", "usage": {"uncached": 5, "cached": 2}}' ;;
    *) echo '{"detail": true, "usage": {"uncached": 1}}' ;; esac`,
};

const boundedProject = (trial) =>
  trialProject({ ...BOUNDED, contract: { cli: ['cat'], args: ['{root}/out'] }, trial }).write({
    'contracts/tool.yaml': {
      cli: ['cat'],
      args: ['{root}/out'],
      format: 'json',
      projections: [{ items: '$.todos', detail: { args: ['{root}/detail'] } }],
    },
  });

test('a consumer that asks for the detail every time saves nothing', () => {
  const project = boundedProject();
  expect(project.report('trial', 't', '--dry-run')).toMatchObject({ calls: 6, atMost: { calls: 8 } });
  const result = project.report('trial', 't');
  expect(statuses(result)).toMatchObject({ mechanism: 'refuted', quality: 'supported', economics: 'refuted' });
  const { base, candidate, none } = result.pairs[0].arms;
  expect([base.hops, candidate.hops, none.hops]).toEqual([0, 1, 0]);
  expect(candidate.tokensShown).toBeGreaterThan(base.tokensShown);
  expect(candidate.usage).toEqual({ uncached: 6, cached: 2 });
  expect(none.failure).toMatch(/none left to show/);
  expect(result.conclusion).toContain('saved no tokens');
});

test('{detail} keeps the view in the second prompt', () => {
  const project = boundedProject({ repeats: 1, task: { prompt: 'View: {output}Detail: {detail}' } });
  project.must('trial', 't');
  const view = `View: ${project.read('out')}Detail: `;
  expect(promptsOf(project).filter((prompt) => prompt.includes('omitted'))).toEqual([
    view,
    view + project.read('detail').trimEnd(),
  ]);
});

test.each([
  ['a crash', 'echo T-7; echo boom >&2; exit 3', { failure: 'it ended with exit code 3', stderr: 'boom' }],
  ['a timeout', 'sleep 60', { failure: 'it timed out after 2 s' }],
])('%s is a miss, and stays in the data', (_, failing, expected) => {
  const body = `case "$prompt" in *history*) echo T-7 ;; *todos*) ${failing} ;; esac`;
  const result = trialProject({ body, trial: { repeats: 1, consumer: { timeout: 2 } } }).report('trial', 't');
  expect([result.exit, result.claims.quality.status, result.pairs[0].valid]).toEqual([1, 'refuted', true]);
  expect(result.pairs[0].arms.candidate).toMatchObject({ ...expected, facts: [{ met: false }, { met: false }] });
});

test('another call refutes authority', () => {
  const project = trialProject({ contract: { cli: ['cat'], args: ['{root}/out'] } }).write({
    thin: THIN,
    'contracts/tool.yaml': { cli: ['cat'], args: ['{root}/thin'], format: 'json' },
  });
  const { claims, conclusion } = project.report('trial', 't');
  expect(claims.authority).toMatchObject({
    status: 'refuted',
    reason: expect.stringContaining('differ in their args'),
  });
  expect(conclusion).toContain('differed in more than their output');
});

test('a smaller workload refutes authority', () => {
  const contract = { cli: ['cat', 'data'], workloads: ['w'] };
  const project = trialProject({ contract, files: { 'workloads/w/data': FULL }, trial: { task: { case: 'tool' } } });
  const result = project.commit().write({ 'workloads/w/data': THIN }).report('trial', 't', '--base', 'main');
  expect(result.claims.authority).toMatchObject({ status: 'refuted', reason: expect.stringContaining('workload') });
});

test('a consumer that changes during the trial refutes authority', () => {
  const result = trialProject({ body: `${READS}\necho '#' >> "$0"` }).report('trial', 't');
  expect(result.claims.authority).toMatchObject({
    status: 'refuted',
    reason: 'The consumer changed during the trial.',
  });
});
