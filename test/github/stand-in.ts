import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { CLEAN_ENV } from '../support/project.js';

// GitHub on loopback, for the private repository octo/tool and its pull request 7. From GitHub's REST reference:
// - Lists come oldest first, 30 a page unless `per_page` (at most 100) says otherwise, with a `Link` to the next page.
// - A review's `commit_id` and `user` may be null.
// - `permission` is admin, write, read or none; maintain reads as write, and triage as read.
// - `GET /user` is not open to an installation's token, which a job's token is. GraphQL's `viewer` is.
// - Past a secondary rate limit, the answer is 403 or 429 with `Retry-After`.

export const TOKEN = 'ghs_standInToken0123456789';
export const BOT = { login: 'github-actions[bot]', type: 'Bot' };

const DENIED = [403, { message: 'Resource not accessible by integration' }];
const PERMISSIONS = { admin: 'admin', maintain: 'write', write: 'write', triage: 'read', read: 'read' };

export const person = (login) => ({ login, type: 'User' });

export class StandIn {
  comments = [];
  reviews = [];
  roles = {};
  /** The pull request's head commit. */
  head = '';
  /** The folder of the repository that is served over git's smart HTTP. */
  origin = '';
  isReadOnly = false;
  /** The owner of a personal token. */
  self = undefined;
  /** The bot of a job's or an app's token. */
  bot = BOT;
  /** Gives the status with which to fail a request, such as `GET /user`. */
  fails = (_request) => undefined;
  requests = [];
  url = '';

  static async start() {
    const github = new StandIn();
    const server = createServer(async (request, response) => {
      const url = new URL(request.url, github.url);
      const body = await buffer(request);
      const [status, data, headers] = url.pathname.startsWith('/octo/tool.git/')
        ? github.git(request, url, body)
        : github.api(request, url, body.length > 0 ? JSON.parse(body) : {});
      response.writeHead(status, { 'content-type': 'application/json', ...headers });
      response.end(Buffer.isBuffer(data) ? data : JSON.stringify(data));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    github.url = `http://127.0.0.1:${server.address().port}`;
    return github;
  }

  comment(user, body) {
    this.comments.push({ id: this.comments.length + 1, user, body });
    return this.comments.at(-1);
  }

  review(login, state, commit = this.head) {
    this.reviews.push({ id: this.reviews.length + 1, user: person(login), state, commit_id: commit });
  }

  api({ method, headers }, url, { body }) {
    const route = `${method} ${url.pathname.replace('/repos/octo/tool', '')}`;
    this.requests.push(route);
    if (headers.authorization !== `token ${TOKEN}`) return [401, { message: 'Bad credentials' }];
    const failure = this.fails(route);
    if (failure === 429) return [429, { message: 'You have exceeded a secondary rate limit' }, { 'retry-after': '1' }];
    if (failure) return failure === 403 ? DENIED : [failure, { message: 'Server Error' }];
    if (route === 'POST /graphql') return [200, { data: { viewer: this.self ?? this.bot } }];
    if (method !== 'GET' && this.isReadOnly) return DENIED;
    if (body?.length > 65_536) return [422, { message: 'Body is too long (maximum is 65536 characters)' }];

    if (route === 'GET /user') return this.self ? [200, this.self] : DENIED;
    if (route === 'GET /pulls/7') return [200, { number: 7, head: { sha: this.head } }];
    if (route === 'GET /pulls/7/reviews') return page(this.reviews, url);
    if (route === 'GET /issues/7/comments') return page(this.comments, url);
    if (route === 'POST /issues/7/comments') return [201, this.comment(this.self ?? this.bot, body)];
    const edited = this.comments.find(({ id }) => route === `PATCH /issues/comments/${id}`);
    if (edited) return [200, Object.assign(edited, { body })];
    const [, login] = /^GET \/collaborators\/([^/]+)\/permission$/.exec(route) ?? [];
    const role = this.roles[login];
    if (role) return [200, { permission: PERMISSIONS[role] ?? 'none', role_name: role }];
    return [404, { message: 'Not Found' }];
  }

  git({ method, headers, headersDistinct }, url, input) {
    const [credentials, ...more] = headersDistinct.authorization ?? [];
    if (more.length > 0) return [400, { message: 'Duplicate header: "Authorization"' }];
    if (credentials !== `basic ${btoa(`x-access-token:${TOKEN}`)}`) return [401, { message: 'Bad credentials' }];
    const env = {
      ...CLEAN_ENV,
      GIT_PROJECT_ROOT: this.origin,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: headers['git-protocol'],
      PATH_INFO: url.pathname.replace('/octo/tool.git', '/.git'),
      QUERY_STRING: url.search.slice(1),
      REQUEST_METHOD: method,
      CONTENT_TYPE: headers['content-type'],
      HTTP_CONTENT_ENCODING: headers['content-encoding'],
    };
    const { stdout } = spawnSync('git', ['http-backend'], { env, input });
    const end = stdout.indexOf('\r\n\r\n');
    const [, type] = /^Content-Type: (.*)$/m.exec(stdout.subarray(0, end).toString());
    return [200, stdout.subarray(end + 4), { 'content-type': type }];
  }
}

function page(entries, url) {
  const size = Math.min(100, Number(url.searchParams.get('per_page') ?? 30));
  const number = Number(url.searchParams.get('page') ?? 1);
  url.searchParams.set('page', number + 1);
  const link = number * size < entries.length ? { link: `<${url}>; rel="next"` } : {};
  return [200, entries.slice((number - 1) * size, number * size), link];
}
