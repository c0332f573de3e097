import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { type Api, connect } from '../../src/github/api.js';
import { judgeApproval } from '../../src/github/approval.js';
import { upsertComment } from '../../src/github/comment.js';
import { finishReport } from '../../src/model/report.js';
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
    const toReview = finishReport({ findings: [{ severity: 'review' }] });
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
