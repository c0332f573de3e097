import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { History } from '../../src/features/history/result.js';
import { contract, type Row, write } from './rows.js';
import { taskList } from './samples.js';
import { run, sideBySide } from './timing.js';

const [COMMITS, EVERY] = [500, 10];
const [LOSES_KEY, LOSES_SPAN] = [200, 350];
const WORKLOADS = ['a', 'b', 'c', 'd', 'e'];

/** A repository in which every tenth commit changes five recorded outputs of 20 kB. */
function makeRepository(cwd: string): void {
  const git = (...args: string[]): string =>
    run({ argv: ['git', '-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', ...args], cwd });
  git('init');
  write(cwd, { 'contracts/list.yaml': { cli: ['cat', '{repo}/out'], format: 'json', workloads: WORKLOADS } });
  for (const name of WORKLOADS) write(cwd, { [`workloads/${name}/name`]: name });
  for (let count = 0; count < COMMITS; count++) {
    write(cwd, { count: String(count) });
    if (count % EVERY === 0) {
      const cursor = count < LOSES_KEY ? 'next' : undefined;
      const rule = count < LOSES_SPAN ? 'Claim it, and spend once.' : 'Claim it.';
      write(cwd, { out: { cursor, rule, ...JSON.parse(taskList(20_000 + 20 * count)) } });
      run(contract(cwd, 'update', '--reset'));
    }
    git('add', '.');
    git('commit', '--message', String(count));
  }
}

export function longHistory(folder: string): Row[] {
  makeRepository(folder);
  const ours = contract(
    folder,
    'history',
    '--path',
    '$.cursor',
    '--span',
    'spend once',
    '--report',
    'json=history.json',
  );
  const seconds = sideBySide(
    5,
    () => run(ours),
    () => run({ argv: ['git', 'log', '--stat', '--', 'golden'], cwd: folder }),
  );
  const { commits }: History = JSON.parse(readFileSync(join(folder, 'history.json'), 'utf8'));
  const named = commits.filter(({ lost }) => lost.length > 0).map(({ subject }) => subject);
  const isRight = named.join() === [LOSES_KEY, LOSES_SPAN].join();
  return [
    {
      work: `\`history\` of ${COMMITS} commits, ${COMMITS / EVERY} of which change five outputs`,
      comparedWith: '`git log --stat`',
      seconds,
      also: isRight ? 'both losses named' : `named ${named.join(' and ')}`,
      goal: '< 3 s, both losses named',
      isMet: seconds[0] < 3 && isRight,
    },
  ];
}
