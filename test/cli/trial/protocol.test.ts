import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { consumerScript, FULL, promptsOf, READS, TASK, THIN, trialFile, trialProject } from './support.js';

const TRIAL = 'contracts/trials/t.yaml';

test('a dry run makes no call, and counts what the trial then shows', () => {
  const project = trialProject();
  const forecast = project.report('trial', 't', '--dry-run');
  expect(project.run('trial', 't', '--dry-run').stdout).toContain(
    `6 calls and show the consumer ${forecast.tokens} tokens.`,
  );
  expect([forecast.exit, promptsOf(project)]).toEqual([0, []]);

  const { pairs, protocolDigest } = project.report('trial', 't');
  const arms = pairs.flatMap((pair) => Object.values(pair.arms));
  expect(forecast).toMatchObject({
    protocolDigest,
    calls: promptsOf(project).length,
    tokens: arms.reduce((total, { tokensShown }) => total + tokensShown, 0),
  });
});

test('an invalid trial spends nothing, and says where it is wrong', () => {
  const project = trialProject();
  const cases = [
    [{ task: { good: 'T-70 is blocked.' } }, /`good` answer of next misses the fact blocked/],
    [{ task: { good: 'T-7 and T-99' } }, /says "T-99", which `noneOf` forbids/],
    [{ task: { facts: [TASK.facts[1]] } }, /An empty answer meets every fact/],
    [{ task: { facts: [{ id: 'bare' }] } }, /has no `anyOf` or `noneOf`/],
    [{ task: { facts: [{ id: 'bad', anyOf: [{ pattern: '(' }] }] } }, /The pattern \( is not valid/],
    [{ task: { prompt: 'Which?' } }, /has no \{output\}/],
    [{ task: { case: 'tool/defualt' } }, /Did you mean `tool\/default`/],
    [{ tasks: [TASK, { ...TASK }] }, /Two tasks have the id next/],
    [{ consumer: { run: ['no-such-consumer'] } }, /not found on PATH/],
    [{ consumer: { run: ['sh', 'consumer.sh'] } }, /write "\{root\}\/\.\.\."/],
  ];
  for (const [keys, message] of cases) {
    const { exit, errors } = project.write({ [TRIAL]: trialFile(keys) }).report('trial', 't');
    expect({ exit, errors }).toEqual({
      exit: 2,
      errors: [{ file: TRIAL, line: expect.any(Number), message: expect.stringMatching(message) }],
    });
  }
  expect(project.run('trial', 'u')).toMatchObject({
    exit: 2,
    stderr: 'ERROR There is no trial u. Did you mean `t`?\n',
  });
  expect(promptsOf(project)).toEqual([]);
});

test('an unusable side stops the trial', () => {
  const project = trialProject({ candidate: '{"todos": [' });
  const errorOf = (...flags) => {
    const { exit, stderr } = project.run('trial', 't', ...flags);
    return `${exit} ${stderr}`;
  };
  expect(errorOf()).toMatch(/^2 .*candidate's output for tool\/default is unusable.*not json/);
  project.write({ out: THIN });
  expect(errorOf('--base-cli', 'false')).toMatch(/^2 .*The baseline has no output.*exit code 1/);
  project.write({ golden: null });
  expect(errorOf()).toMatch(/^2 .*has no golden output yet/);
  expect(promptsOf(project)).toEqual([]);
});

test('nothing but the output tells the arms apart, and no secret is shown or kept', () => {
  const body = `{ echo "$@"; env; pwd; ls -A . "$HOME"; } | sed 's/[0-9]//g' | cksum >> "$1.seen"; touch left "$HOME/left"
    echo "T-7 \${OTHER-unset} $API_KEY"`;
  const project = trialProject({
    contract: { redact: ['ghp_\\w+'] },
    candidate: { ...THIN, token: 'ghp_abc', price: '$& {output}' },
    body,
    trial: { consumer: { passEnv: ['API_KEY', 'UNSET'] } },
  });
  const { stdout } = project.run('trial', 't', '--json', { env: { API_KEY: 'sk-123456789', OTHER: 'leaked' } });
  const { pairs, warnings, savedAs } = JSON.parse(stdout);
  expect(new Set(project.read('calls.seen').trim().split('\n')).size).toBe(1);
  const shown = ['', project.read('golden/tool/default.json'), project.read('out').replace('ghp_abc', '<redacted>')];
  expect(new Set(promptsOf(project))).toEqual(new Set(shown.map((out) => `Which task is blocked?\n\n${out}`.trim())));
  expect(pairs[0].arms.base.answer).toBe('T-7 unset <redacted>');
  expect(stdout + project.read(`${savedAs}l`)).not.toContain('sk-123456789');
  expect(warnings).toEqual(['`passEnv` names UNSET, which is not set.']);
});

test('the seed fixes the order, and six repeats use every order', () => {
  const project = trialProject({ trial: { repeats: 6 } });
  const ordersOf = (...flags) => project.report('trial', 't', ...flags).pairs.map(({ order }) => order);
  const orders = ordersOf();
  const armOf = (prompt) => (prompt.includes('history') ? 'base' : prompt.includes('todos') ? 'candidate' : 'none');
  expect(promptsOf(project).map(armOf)).toEqual(orders.flat());
  expect(new Set(orders.map(String)).size).toBe(6);
  expect(ordersOf('--fresh', '--jobs', '3')).toEqual(orders);
  expect(promptsOf(project)).toHaveLength(36);
  project.write({ [TRIAL]: trialFile({ repeats: 6, seed: 2 }) });
  expect(ordersOf()).not.toEqual(orders);
});

test('an interrupted trial resumes, whatever its volatile values', () => {
  const interrupts = `if [ "$(tr -cd '\\0' < "$1" | wc -c)" -eq 5 ]; then kill -INT $PPID; sleep 60; fi`;
  const project = trialProject({
    contract: { volatile: ['$.at'] },
    base: { ...FULL, at: 'then' },
    candidate: { ...THIN, at: 'now' },
    body: `${interrupts}\n${READS}`,
  });
  expect(project.run('trial', 't').stdout).toBe('');
  project.write({ out: { ...THIN, at: 'later' } });
  expect(project.report('trial', 't', '--dry-run')).toMatchObject({ resumed: 4, calls: 2 });

  const { exit, ...result } = project.report('trial', 't');
  expect([exit, result.resumed, promptsOf(project).length]).toEqual([0, 4, 7]);
  expect(result.claims.quality).toMatchObject({ status: 'supported', pairs: 2 });
  expect(JSON.parse(project.read(result.savedAs))).toEqual(result);
});

test('a saved answer that is damaged is asked for again', () => {
  const project = trialProject();
  const journal = `${project.report('trial', 't').savedAs}l`;
  project.write({ [journal]: project.read(journal).replace('"met":true', '"met":false').slice(0, -20) });
  expect(project.report('trial', 't')).toMatchObject({ exit: 0, resumed: 4 });
  expect(project.report('trial', 't', '--dry-run')).toMatchObject({ calls: 0 });
});

test('nothing is pooled after an edit', () => {
  const project = trialProject({
    contract: { workloads: ['w'] },
    files: { 'workloads/w/unread': 'a', old: FULL },
    trial: { repeats: 1, task: { case: 'tool/w' } },
  });
  const run = () => project.report('trial', 't', '--base-cli', 'cat ./old');
  const digests = [run().protocolDigest];
  for (const edit of [
    { [TRIAL]: `${stringify(trialFile({ repeats: 1, task: { case: 'tool/w' } }))}# Edited\n` },
    { 'workloads/w/unread': 'b' },
    { out: { ...THIN, more: 1 } },
    { old: { ...FULL, more: 1 } },
  ]) {
    project.write(edit);
    const { resumed, protocolDigest } = run();
    expect([resumed, digests.includes(protocolDigest)]).toEqual([0, false]);
    digests.push(protocolDigest);
  }
  project.write({ 'consumer.sh': consumerScript('echo T-7') });
  expect(run()).toMatchObject({ resumed: 0, protocolDigest: digests.at(-1) });
  expect(promptsOf(project)).toHaveLength(18);
});

test('every kind of baseline gives one protocol for the same outputs', () => {
  const project = trialProject({ candidate: FULL, files: { old: FULL } })
    .commit()
    .write({ out: THIN });
  const digestOf = (...flags) => project.report('trial', 't', '--dry-run', ...flags).protocolDigest;
  const golden = digestOf();
  expect(golden).toMatch(/^sha256:/);
  expect(digestOf('--base', 'main')).toBe(golden);
  expect(digestOf('--base', 'main', '--live')).toBe(golden);
  expect(digestOf('--base-cli', 'cat ./old')).toBe(golden);
  expect(digestOf('--cli', 'cat ./old')).not.toBe(golden);
});

test('a consumer that cannot be started makes its pairs invalid, and they are run again', () => {
  const project = trialProject({ trial: { consumer: { run: ['{root}/consumer', '{root}/calls'] } } });
  project.write({
    consumer: `#!/bin/sh\n${consumerScript(`${READS}\n[ $(tr -cd '\\0' < "$1" | wc -c) -ne 4 ] || chmod -x "$0"`)}`,
  });
  chmodSync(project.path('consumer'), 0o755);
  const result = project.report('trial', 't');
  expect([result.exit, result.pairs.map(({ valid }) => valid), result.claims.quality.pairs]).toEqual([
    2,
    [true, false],
    1,
  ]);
  expect(result.conclusion).toMatch(/^In 1 valid pair of 2 /);
  chmodSync(project.path('consumer'), 0o755);
  expect(project.report('trial', 't')).toMatchObject({ exit: 0, resumed: 4 });
});
