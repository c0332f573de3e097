import { InvalidInput } from '../model/problem.js';
import {
  GitFailed,
  type GitSetting,
  git,
  isShallowClone,
  nameAtOrigin,
  resolveCommit,
  tryGit,
} from '../project/git.js';
import { serverUrl } from './event.js';

/** A pull request's merge commit needs one more generation; a push seldom has more than fifty. */
const DEEPEN_BY = [1, 50];
const OLDEST_GIT = '2.31';

/** The job's checkout, which may be shallow and may hold no credentials. */
export class Clone {
  constructor(
    private readonly repo: string,
    private readonly token: string,
  ) {}

  resolve(ref: string): Promise<string | undefined> {
    return resolveCommit(this.repo, ref);
  }

  /** HEAD and its parents, which its object names even where a shallow clone lacks them. */
  async head(): Promise<{ commit: string; parents: string[] }> {
    const [header = ''] = (await git(this.repo, ['cat-file', 'commit', 'HEAD'])).split('\n\n');
    const parents = header.match(/(?<=^parent )\w+$/gm) ?? [];
    return { commit: await git(this.repo, ['rev-parse', 'HEAD']), parents };
  }

  async holds(ref: string): Promise<boolean> {
    return (await tryGit(this.repo, ['merge-base', '--is-ancestor', '--end-of-options', ref, 'HEAD'])) !== undefined;
  }

  /** The merge base of HEAD and a commit, branch or tag. Fetches what that takes; undefined if there is none. */
  async mergeBase(ref: string): Promise<string | undefined> {
    const { commit } = await this.head();
    for (const depth of DEEPEN_BY) {
      if ((await this.holds(ref)) || !(await isShallowClone(this.repo))) break;
      // A commit that an earlier step made is not at the origin; the whole history below settles that too.
      await this.fetch(`--deepen=${depth}`, 'origin', commit).catch(() => {});
    }
    if (await this.holds(ref)) return this.resolve(ref);

    // In part of a history, git may take an older commit for the merge base.
    const whole = (await isShallowClone(this.repo)) ? ['--unshallow'] : [];
    const isRelative = /[~^]|@\{/.test(ref);
    const local = await this.resolve(ref);
    if (!local && !isRelative) await this.fetch(...whole, '--', 'origin', nameAtOrigin(ref));
    else if (whole.length > 0) await this.fetch(...whole, 'origin', 'HEAD');
    const tip = local ?? (await this.resolve(isRelative ? ref : 'FETCH_HEAD'));
    return tip && tryGit(this.repo, ['merge-base', tip, 'HEAD']);
  }

  /** Whether the checkout left credentials in git's configuration, where a target could read them. */
  async keepsCredentials(): Promise<boolean> {
    return Boolean(
      await tryGit(this.repo, ['config', '--local', '--includes', '--get-regexp', '^http\\..*extraheader$']),
    );
  }

  /** The settings with which git and Git LFS send the token. */
  credentials(): GitSetting[] {
    const key = `http.${serverUrl()}/.extraheader`;
    const header = `AUTHORIZATION: basic ${Buffer.from(`x-access-token:${this.token}`).toString('base64')}`;
    // The empty value drops a header that the checkout kept; GitHub refuses two.
    return (this.token ? ['', header] : []).map((value) => [key, value]);
  }

  /** An older git ignores settings in its environment, and would fetch without the token. */
  private async checkVersion(): Promise<void> {
    const version = /\d+\.\d+/.exec(await git(this.repo, ['version']))?.[0] ?? '0';
    if (version.localeCompare(OLDEST_GIT, 'en', { numeric: true }) < 0)
      throw new InvalidInput(
        `The Action needs git ${OLDEST_GIT} or later, and this is ${version}. Install a newer git before actions/checkout.`,
      );
  }

  private async fetch(...args: string[]): Promise<void> {
    const options = { env: { GIT_TERMINAL_PROMPT: '0' }, settings: this.credentials() };
    // A partial clone would fetch the base's files later, in the step that has no token.
    const flags = ['--quiet', '--no-tags', '--no-recurse-submodules', '--no-filter', '--no-auto-gc'];
    await git(this.repo, ['fetch', ...flags, ...args], options).catch(async (error: Error) => {
      await this.checkVersion();
      const printed = error instanceof GitFailed ? error.printed : '';
      const cause = /(?:fatal|error): (.*?)\.?$/m.exec(printed)?.[1] ?? error.message;
      throw new InvalidInput(
        `Could not fetch ${args.at(-1)}: ${cause}. Check that it exists and that the token has \`contents: read\`, or check out with \`fetch-depth: 0\`.`,
      );
    });
  }
}
