import { chmodSync } from 'node:fs';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { findBase } from '../../src/github/base.js';
import { Clone } from '../../src/github/clone.js';
import { Project } from '../support/project.js';
import { checkOut } from './runner.js';
import { StandIn, TOKEN } from './stand-in.js';

const ZERO = '0'.repeat(40);

/** Each commit with its parents. `main` is the branch's tip; `topic` forked at `fork`, and `synced` merged `later` in. */
const HISTORY = {
  root: [],
  fork: ['root'],
  later: ['fork'],
  main: ['later'],
  dropped: ['later'],
  first: ['fork'],
  topic: ['first'],
  synced: ['topic', 'later'],
  merge: ['main', 'topic'],
  unrelated: [],
};

let github: StandIn;
let origin: Project;
let sha: Record<string, string>;

beforeEach(async () => {
  github = await StandIn.start();
  origin = new Project();
  origin.git('init', '--initial-branch=main');
  const tree = origin.git('write-tree');
  sha = {};
  for (const [name, parents] of Object.entries(HISTORY))
    sha[name] = origin.git('commit-tree', tree, '-m', name, ...parents.flatMap((parent) => ['-p', sha[parent]]));
  origin.git('update-ref', 'refs/heads/main', sha.main);
  origin.git('tag', 'v1', sha.root);
  vi.stubEnv('GITHUB_SERVER_URL', github.url);
  vi.stubEnv('GIT_CONFIG_GLOBAL', '/dev/null');
  vi.stubEnv('no_proxy', '127.0.0.1');
});

afterEach(() => vi.unstubAllEnvs());

const pull = (head, base) => ({
  name: 'pull_request',
  pull_request: { head: { sha: sha[head] }, base: { sha: sha[base] } },
});
const push = (before, forced = false) => ({ name: 'push', before: sha[before] ?? before, forced });

/** The base's name, once git confirms that it is the merge base that `--base` will find. */
async function baseAt(head, event, { given, branch = head, token = TOKEN, prepare = () => {}, depth } = {}) {
  const clone = checkOut(github, origin, sha[head], { depth });
  vi.stubEnv('GITHUB_REF', `refs/heads/${branch}`);
  vi.stubEnv('GITHUB_SHA', sha[head]);
  prepare(clone);
  const { commit } = await findBase(
    { repository: { default_branch: 'main' }, ...event },
    new Clone(clone.root, token),
    given,
  );
  expect(clone.git('merge-base', commit, 'HEAD')).toBe(commit);
  return Object.keys(sha).find((name) => sha[name] === commit);
}

test('a pull request is compared with what it would be merged into', async () => {
  expect(await baseAt('merge', pull('topic', 'fork'))).toBe('main');
  expect(await baseAt('topic', pull('topic', 'main'))).toBe('fork');
  // The first parent of this head is the pull request's own commit.
  expect(await baseAt('synced', pull('synced', 'main'))).toBe('later');
  const prepare = (clone) => clone.commit('Made by an earlier step');
  expect(await baseAt('merge', pull('topic', 'main'), { prepare })).toBe('main');
  await expect(baseAt('main', pull('topic', 'main'))).rejects.toThrow("does not hold the pull request's head");
  await expect(baseAt('merge', pull('synced', 'main'))).rejects.toThrow("does not hold the pull request's head");
});

test('a push is compared with the commit before it, or with what is left of that', async () => {
  expect(await baseAt('main', push('root'))).toBe('root');
  expect(await baseAt('topic', push(ZERO))).toBe('fork');
  expect(await baseAt('main', push(ZERO))).toBe('main');
  expect(await baseAt('main', push('dropped', true))).toBe('later');
  expect(await baseAt('synced', push('first', true))).toBe('later');
  await expect(baseAt('main', push('unrelated', true))).rejects.toThrow('shares no history');
  await expect(baseAt('main', push('1'.repeat(40), true))).rejects.toThrow(/^Could not fetch 1{40}: .*fetch-depth: 0/);
});

test('other events', async () => {
  expect(await baseAt('merge', { name: 'merge_group', merge_group: { base_sha: sha.main } })).toBe('main');
  expect(await baseAt('topic', { name: 'workflow_dispatch' })).toBe('fork');
  expect(await baseAt('main', { name: 'schedule', repository: undefined })).toBe('main');
  await expect(baseAt('main', { name: 'issue_comment' })).rejects.toThrow('names no base');
});

test('the input names a branch, a tag or an ancestor', async () => {
  for (const [given, base] of Object.entries({ main: 'fork', 'origin/main': 'fork', v1: 'root', 'HEAD~1': 'first' }))
    expect(await baseAt('topic', { name: 'issue_comment' }, { given }), given).toBe(base);
  await expect(baseAt('topic', push('first'), { given: 'mian' })).rejects.toThrow('Could not fetch mian');
});

test('fetching needs the token, whatever the checkout kept, and a whole clone needs neither', async () => {
  const event = pull('topic', 'main');
  const prepare = (clone) => clone.git('config', `http.${github.url}/.extraheader`, 'AUTHORIZATION: basic kept');
  expect(await baseAt('merge', event, { prepare })).toBe('main');
  expect(await baseAt('merge', event, { depth: [], token: '' })).toBe('main');
  await expect(baseAt('merge', event, { token: 'wrong' })).rejects.toThrow('`contents: read`');
});

test('a git too old to be given the token is named as the cause', async () => {
  const old = new Project().write({
    git: `#!/bin/sh\n[ "$1" = version ] && exec echo git version 2.9.5\nunset GIT_CONFIG_COUNT\nPATH=\${PATH#*:} exec git "$@"\n`,
  });
  chmodSync(old.path('git'), 0o755);
  vi.stubEnv('PATH', `${old.root}:${process.env.PATH}`);
  await expect(baseAt('merge', pull('topic', 'main'))).rejects.toThrow('needs git 2.31 or later, and this is 2.9.');
});
