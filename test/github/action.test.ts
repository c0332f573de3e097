import { chmodSync, cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { catContract, Project, REPO, recorded } from '../support/project.js';
import { checkOut, openPullRequest, runAction } from './runner.js';
import { BOT, person, StandIn, TOKEN } from './stand-in.js';

const WHOLE = { id: 1, owner: 'ada' };
const MIGRATION = {
  reason: 'Nobody reads it.',
  cases: ['tool'],
  allow: [{ rule: 'required-missing', path: '$.owner' }],
};

const onBranch = (keys = {}, out = WHOLE) =>
  recorded({ require: ['$.id', '$.owner'], ...keys }, out)
    .commit()
    .branch();

const pullRequest = async (origin) => openPullRequest(await StandIn.start(), origin.commit());

const withLoss = () => onBranch().write({ out: { id: 1 } });

test('a loss hidden by a rewritten record fails, and its comment follows the repair', async () => {
  const origin = withLoss()
    .write({ 'contracts/tool.yaml': catContract({ require: ['$.id'] }) })
    .must('update', '--reset');
  const pull = await pullRequest(origin);
  const { github } = pull;
  for (let count = 0; count < 230; count++) github.comment(person('author'), 'Thanks.');

  const failed = await runAction(pull);
  expect(failed).toMatchObject({ exit: 1, verdict: 'fail', approval: 'not-needed', exported: '' });
  expect(JSON.parse(readFileSync(failed.report, 'utf8')).baseline.commit).toBe(origin.git('rev-parse', 'main'));
  expect(failed.summary).toContain('**required-missing** at `$.owner` in `tool/default`');
  expect(failed.commands[0]).toMatch(
    /^::error title=required-missing in tool\/default,file=contracts\/tool.yaml,line=/,
  );
  expect(pull.workspace.git('status', '--porcelain')).toBe('');
  expect(pull.workspace.read('.git/config')).not.toMatch(/extraheader/i);
  const own = github.comments[230];
  expect(own).toMatchObject({ user: BOT, body: expect.stringContaining('Output contract: fail') });

  const forged = Object.assign(github.comments[0], { body: own.body });
  origin.git('revert', '--no-edit', 'HEAD');
  expect(await runAction(openPullRequest(github, origin))).toMatchObject({ exit: 0, verdict: 'pass', commands: [] });
  expect(github.comments).toHaveLength(231);
  expect(own.body).toContain('Output contract: pass');
  expect(forged.body).toContain('Output contract: fail');
});

test('a fresh checkout of the Action builds itself, with a Node that the target does not get', async () => {
  const action = new Project();
  for (const name of ['action.yml', 'package.json', 'package-lock.json', 'tsconfig.json', 'scripts', 'src'])
    cpSync(join(REPO, name), action.path(name), { recursive: true });
  symlinkSync(join(REPO, 'node_modules'), action.path('node_modules'));
  // The job's Node is too old for contract, and is what the target needs.
  const machine = new Project().write({
    'bin/node': '#!/bin/sh\n[ "$1" = --version ] && echo v16.0.0\n',
    'cache/node/24.0.0/x64/bin/.keep': '',
  });
  chmodSync(machine.path('bin/node'), 0o755);
  symlinkSync(process.execPath, machine.path('cache/node/24.0.0/x64/bin/node'));
  const PATH = `${machine.path('bin')}:${process.env.PATH}`;
  const contract = { cli: ['node', '--version'], format: 'text', require: [{ text: 'v16.0.0' }] };
  const origin = new Project().write({ 'contracts/tool.yaml': contract }).must('update', { env: { PATH } });
  const pull = await pullRequest(origin.commit().branch());

  const lacking = await runAction(pull, { actionPath: action.root, env: { PATH } });
  expect(lacking).toMatchObject({ exit: 2, commands: [expect.stringContaining('needs Node 20.19')] });

  const result = await runAction(pull, {
    actionPath: action.root,
    env: { PATH, RUNNER_TOOL_CACHE: machine.path('cache') },
  });
  expect(result).toMatchObject({ exit: 0, verdict: 'pass', exported: '' });
  expect(pull.github.comments).toEqual([]);
});

test.each([
  ['a read-only token', { isReadOnly: true }, /GitHub answered 403.*read-only for forks/, 'fail', 0],
  ['a failing API', { fails: () => 502 }, /GitHub answered 502.*Re-run/, 'review', 1],
])('%s changes no verdict, and the summary says why there is no comment', async (_, trouble, reason, failOn, exit) => {
  const pull = await pullRequest(
    onBranch()
      .write({ out: { ...WHOLE, owner: 'bo' } })
      .must('update'),
  );
  Object.assign(pull.github, trouble);
  const result = await runAction(pull, { inputs: { 'fail-on': failOn } });
  expect(result).toMatchObject({ exit, verdict: 'review', summary: expect.stringMatching(reason) });
  expect(result.commands[0]).toMatch(/^::warning title=comment::No comment was written/);
});

test('an oversized report of hostile output keeps within the limits, and issues no command of its own', async () => {
  const hostile = `\n::add-mask::x\r##[error]y @octocat ${'é '.repeat(100)}`;
  // Each loss is in another object and has another value, so that no two share a cause.
  const outWith = (more) =>
    Object.fromEntries(Array.from({ length: 1500 }, (_, at) => [`k${at}`, { n: 1, ...more(`${at}${hostile}`) }]));
  const base = outWith((text) => ({ [text]: text }));
  const pull = await pullRequest(onBranch({ require: ['$.*.*'] }, base).write({ out: outWith(() => ({})) }));
  const result = await runAction(pull);
  expect(result).toMatchObject({ exit: 1, verdict: 'fail' });
  expect(Buffer.byteLength(result.summary)).toBeLessThanOrEqual(2 ** 20);
  for (const page of [result.summary, pull.github.comments[0].body])
    expect(page).toMatch(/### Failures[\s\S]*Left out for lack of room: .*\d failures/);
  expect(result.commands).toEqual(Array(10).fill(expect.stringMatching(/^::error title=required-missing (?!.*##\[)/)));
});

test('a migration holds the job until its head commit is approved', async () => {
  const origin = withLoss()
    .write({ 'contracts/migrations/owner.yaml': MIGRATION, 'contracts/tool.yaml': catContract({ require: ['$.id'] }) })
    .must('update', '--base', 'main')
    .commit();
  const earlier = origin.git('rev-parse', 'HEAD');
  const pull = await pullRequest(origin);
  const { github } = pull;
  const inputs = { 'require-approval': 'migrations' };
  github.roles.lead = 'maintain';
  github.review('lead', 'APPROVED', earlier);
  const stale = await runAction(pull, { inputs });
  expect(stale).toMatchObject({ exit: 1, verdict: 'review', approval: 'missing' });
  expect(stale.commands[0]).toContain('::error title=approval::Waiting for approval');

  github.review('lead', 'APPROVED');
  const approved = await runAction(pull, { inputs, name: 'pull_request_review' });
  expect(approved).toMatchObject({ exit: 0, verdict: 'review', approval: 'approved' });
  expect(github.comments.map(({ body }) => body)).toEqual([expect.stringContaining('approved by `lead`')]);

  github.fails = () => 403;
  const unverified = await runAction(pull, { inputs: { ...inputs, comment: 'false' } });
  expect(unverified).toMatchObject({
    exit: 1,
    approval: 'unverified',
    summary: expect.not.stringContaining('No comment'),
  });
});

test.skipIf(!existsSync('/proc/self/environ'))(
  'no process from the target up to the runner holds a token',
  async () => {
    const walk = `pid=$$; while [ $pid != ${process.pid} ]; do cat /proc/$pid/environ /proc/$pid/cmdline; pid=$(sed -n 's/^PPid:\\s*//p' /proc/$pid/status); done > "$SEEN"; echo done`;
    const contract = { cli: ['sh', '-c', walk], format: 'text', passEnv: ['SEEN', 'GH_TOKEN', 'DEPLOY', 'GITHUB_ENV'] };
    const seen = new Project();
    const env = { SEEN: seen.path('seen'), GH_TOKEN: 'ghp_personal', DEPLOY: `https://x:${TOKEN}@example.com` };
    const origin = new Project().write({ 'contracts/tool.yaml': contract }).must('update', { env: { SEEN: env.SEEN } });
    expect(await runAction(await pullRequest(origin.commit().branch()), { env })).toMatchObject({ exit: 0 });
    expect(seen.read('seen')).toContain('INPUT_PLAN=');
    for (const secret of [TOKEN, 'ghp_personal', 'GITHUB_ENV=']) expect(seen.read('seen')).not.toContain(secret);
  },
);

test('pull_request_target and a wrong input are invalid, and run nothing', async () => {
  const origin = onBranch().write({ 'contracts/tool.yaml': { cli: ['touch', '{repo}/ran'], format: 'text' } });
  const pull = await pullRequest(origin);
  const result = await runAction(pull, { name: 'pull_request_target', inputs: { 'require-approval': 'migration' } });
  expect(result).toMatchObject({ exit: 2, verdict: 'invalid' });
  expect(result.summary).toContain('migration is not one of none, migrations, review');
  expect(result.summary).toContain('does not run on pull\\_request\\_target');
  expect(pull.workspace.has('ran')).toBe(false);
});

test('a check that dies without a report is invalid', async () => {
  const origin = onBranch().write({ 'contracts/tool.yaml': { cli: ['sh', '-c', 'kill -9 $PPID'], format: 'text' } });
  const pull = await pullRequest(origin);
  expect(await runAction(pull, { env: { TMPDIR: new Project().root } })).toMatchObject({ exit: 2, verdict: 'invalid' });
  expect(pull.github.comments[0].body).toContain('ended without a report');
});

test('matrix jobs on a project in a subfolder each keep a comment, and annotate its files', async () => {
  const origin = new Project().write({
    'pkg/cli/contracts/tool.yaml': catContract({ require: ['$.owner'] }),
    out: WHOLE,
  });
  origin
    .commit()
    .must('update', { cwd: 'pkg/cli' })
    .commit()
    .branch()
    .write({ out: { id: 1 } });
  const pull = await pullRequest(origin);
  for (const os of ['linux', 'macos']) {
    const { commands } = await runAction(pull, { inputs: { root: 'pkg/cli' }, matrix: { os } });
    expect(commands).toEqual([expect.stringContaining(',file=pkg/cli/contracts/tool.yaml,line=6::')]);
  }
  expect(pull.github.comments.map(({ body }) => /<sub>`(.*)`/.exec(body)[1])).toEqual([
    'contract, linux, pkg/cli',
    'contract, macos, pkg/cli',
  ]);
});

test('shards are merged by a job without a checkout, which writes the one comment', async () => {
  const origin = recorded({}, WHOLE, { 'contracts/other.yaml': catContract() }).commit().branch();
  const pull = await pullRequest(origin.write({ 'contracts/migrations/owner.yaml': MIGRATION }).must('update'));
  const workspace = new Project();
  for (const shard of ['1/2', '2/2']) {
    const { exit, report } = await runAction(pull, { inputs: { shard } });
    expect(exit).toBe(0);
    cpSync(report, workspace.path(`reports/${basename(report)}`));
  }
  expect(pull.github.comments).toEqual([]);
  const merged = await runAction({ ...pull, workspace }, { inputs: { reports: 'reports' } });
  expect(merged).toMatchObject({ exit: 1, verdict: 'fail' });
  expect(merged.commands).toEqual([expect.stringContaining('migration-unused,file=contracts/migrations/owner.yaml')]);
  expect(pull.github.comments).toHaveLength(1);
});

test('a push is compared with the commit before it, live too, and calls no API', async () => {
  const github = await StandIn.start();
  const origin = withLoss().commit().commit();
  const event = { before: origin.git('rev-parse', 'main') };
  const push = { github, event, workspace: checkOut(github, origin, 'change') };
  const result = await runAction(push, { name: 'push', inputs: { live: 'true' } });
  expect(result).toMatchObject({ exit: 1, verdict: 'fail', summary: expect.stringContaining('run live') });
  expect(github.requests).toEqual([]);
});

test('a partial clone that another user owns, as in a container, has its base read without the token', async () => {
  const github = await StandIn.start();
  const keys = { require: ['$.owner'], schema: '../schema.json' };
  const origin = recorded(keys, WHOLE, { 'schema.json': { type: 'object' } })
    .commit()
    .branch();
  origin.write({ out: { id: 1 }, 'schema.json': {}, 'golden/tool/default.json': { id: 1 } }).commit();
  origin.git('config', 'uploadpack.allowFilter', 'true');
  github.origin = origin.root;
  const workspace = new Project();
  workspace.git('clone', '--filter=blob:none', `file://${origin.root}`, '.');
  workspace.git('remote', 'set-url', 'origin', `${github.url}/octo/tool.git`);

  const push = { github, workspace, event: { before: origin.git('rev-parse', 'main') } };
  const result = await runAction(push, { name: 'push', env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' } });
  expect(result).toMatchObject({ exit: 1, summary: expect.stringContaining('required-missing') });
  expect(result.summary).not.toContain('baseline-unusable');
});

test('docs/ci.md lists the inputs and outputs of action.yml, and its workflows use no others', () => {
  const { inputs, outputs } = parse(readFileSync(join(REPO, 'action.yml'), 'utf8'));
  const page = readFileSync(join(REPO, 'docs/ci.md'), 'utf8');
  for (const name of [...Object.keys(inputs), ...Object.keys(outputs)]) expect(page).toContain(`| \`${name}\` |`);
  const used = [...page.matchAll(/uses: OWNER\/contract@\S+\n(?: +id: .*\n)? +with:\n((?: +[\w-]+: .*\n)+)/g)].flatMap(
    ([, lines]) => Object.keys(parse(lines)),
  );
  expect(used).toContain('shard');
  expect(Object.keys(inputs)).toEqual(expect.arrayContaining(used));
});
