import { once } from 'node:events';
import { createServer } from 'node:http';
import { createConnection } from 'node:net';
import { pipeline } from 'node:stream';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { type Api, connect } from '../../src/github/api.js';
import { judgeApproval } from '../../src/github/approval.js';
import { upsertComment } from '../../src/github/comment.js';
import { finishReport } from '../../src/judge/report.js';
import { BOT, person, StandIn, TOKEN } from './stand-in.js';

const PULL = { number: 7, user: { login: 'author' }, head: { sha: 'head' } };

let github: StandIn;
let api: Api;

beforeEach(async () => {
  github = await StandIn.start();
  github.head = 'head';
  github.roles = { author: 'admin', lead: 'write', owner: 'admin', helper: 'triage', 'app[bot]': 'write' };
  vi.stubEnv('GITHUB_API_URL', github.url);
  vi.stubEnv('GITHUB_REPOSITORY', 'octo/tool');
  api = connect(TOKEN);
});

afterEach(() => vi.unstubAllEnvs());

describe('approval', () => {
  const migrated = finishReport({ migrations: [{ id: 'trim' }] });
  const status = async (report = migrated, required = 'migrations') =>
    (await judgeApproval(api, PULL, report, required)).status;

  test.each([
    ['lead APPROVED', 'approved'],
    ['owner APPROVED', 'approved'],
    ['lead APPROVED, lead COMMENTED, lead PENDING', 'approved'],
    ['lead CHANGES_REQUESTED, lead APPROVED', 'approved'],
    ['stranger APPROVED, helper APPROVED, lead APPROVED', 'approved'],
    ['lead COMMENTED', 'missing'],
    ['lead APPROVED old', 'missing'],
    ['lead APPROVED old, lead COMMENTED', 'missing'],
    ['lead DISMISSED', 'missing'],
    ['lead APPROVED, lead DISMISSED', 'missing'],
    ['lead APPROVED, lead CHANGES_REQUESTED', 'missing'],
    ['author APPROVED', 'missing'],
    ['helper APPROVED', 'missing'],
    ['stranger APPROVED', 'missing'],
  ])('%s: %s', async (reviews, expected) => {
    for (const review of reviews.split(', ')) github.review(...review.split(' '));
    expect(await status()).toBe(expected);
  });

  test('a bot, a deleted account and a deleted commit approve nothing', async () => {
    github.review('lead', 'APPROVED', null);
    for (const user of [null, { login: 'app[bot]', type: 'Bot' }])
      github.reviews.push({ user, state: 'APPROVED', commit_id: 'head' });
    expect(await status()).toBe('missing');
  });

  test('a decision on a later page counts', async () => {
    for (let count = 0; count < 150; count++) github.review('lead', 'APPROVED');
    github.review('lead', 'CHANGES_REQUESTED');
    expect(await status()).toBe('missing');
  });

  test('a permission that cannot be read holds the job, unless someone else approved', async () => {
    github.fails = (route) => route.includes('/lead/') && 403;
    github.review('lead', 'APPROVED');
    expect(await status()).toBe('unverified');
    github.review('owner', 'APPROVED');
    expect(await status()).toBe('approved');
  });

  test('each level asks only for what it names', async () => {
    const toReview = finishReport({ findings: [{ rule: 'key-removed', path: '$.a', severity: 'review' }] });
    expect(await status(migrated, 'none')).toBe('not-needed');
    expect(await status(migrated, 'review')).toBe('missing');
    expect(await status(toReview, 'migrations')).toBe('not-needed');
    expect(await status(toReview, 'review')).toBe('missing');
    expect(await status(finishReport({}), 'review')).toBe('not-needed');
    expect((await judgeApproval(api, undefined, migrated, 'review')).status).toBe('not-needed');
  });
});

describe('the comment', () => {
  const write = (body) => upsertComment(api, PULL, { labels: ['job'], body, isNews: true });
  const texts = () => github.comments.map(({ user, body }) => `${user.login}: ${body.split('\n').at(-1)}`);

  test("is the token owner's own, for a personal token too", async () => {
    await write('one');
    github.self = person('robot');
    await write('two');
    await write('three');
    expect(texts()).toEqual([`${BOT.login}: one`, 'robot: three']);
  });

  test("is not another bot's", async () => {
    await write('one');
    github.bot = { login: 'app[bot]', type: 'Bot' };
    await write('two');
    await write('three');
    expect(texts()).toEqual([`${BOT.login}: one`, 'app[bot]: three']);
  });

  test('is not missed by a token that may not read comments, while there is no news', async () => {
    github.fails = () => 403;
    expect(await upsertComment(api, PULL, { labels: [], body: '', isNews: false })).toBeUndefined();
    expect(await write('one')).toContain('`pull-requests: write`');
  });

  test('waits out a rate limit, and blames no permission for one or for a wrong token', async () => {
    const times = [];
    github.fails = (route) => route.startsWith('POST') && times.push(performance.now()) !== 2 && 429;
    expect(await write('one')).toBeUndefined();
    expect([texts().length, times[1] - times[0] > 900]).toEqual([1, true]);
    github.comments = [];
    expect(await write('two')).toMatch(/429.*when the rate limit has passed\.$/);
    api = connect('expired');
    expect(await write('two')).toMatch(/401.*check the input `token`\.$/);
  });

  test("goes through the runner's proxy", async () => {
    const { port } = new URL(github.url);
    const proxy = createServer().on('connect', (_request, socket) => {
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      pipeline(socket, createConnection(port, '127.0.0.1'), socket, () => {});
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());
    // Only the proxy knows this name.
    vi.stubEnv('GITHUB_API_URL', 'http://github.invalid');
    vi.stubEnv('http_proxy', `http://127.0.0.1:${proxy.address().port}`);
    api = connect(TOKEN);
    expect([await write('one'), texts()]).toEqual([undefined, [`${BOT.login}: one`]]);
  });

  test('is left alone by a run of an older commit', async () => {
    await write('new');
    github.head = 'newer';
    expect(await write('old')).toContain('has a newer commit');
    expect(texts()).toEqual([`${BOT.login}: new`]);
  });

  test('survives a passing failure, but is never posted twice', async () => {
    github.fails = (route) => (github.requests.length === 1 || route.startsWith('POST')) && 502;
    expect(await write('one')).toContain('GitHub answered 502');
    expect(github.requests).toEqual([
      'GET /issues/7/comments',
      'GET /issues/7/comments',
      'GET /pulls/7',
      'POST /issues/7/comments',
    ]);
  });
});
