import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { Tiktoken } from 'js-tiktoken/lite';
import o200k from 'js-tiktoken/ranks/o200k_base';
import { serviceLog, type Task, taskList, taskListAs } from './samples.js';
import { type Command, peakOf, run, sideBySide } from './timing.js';

export interface Row {
  work: string;
  comparedWith?: string;
  /** Ours, then theirs. */
  seconds: [number, number?];
  /** What else the goal asks about. */
  also?: string;
  goal: string;
  isMet: boolean;
}

const NODE = process.execPath;
export const MB = 1_000_000;

export const contract = (cwd: string, ...args: string[]): Command => ({
  argv: [NODE, resolve('bin/contract.js'), ...args],
  cwd,
});

export function write(folder: string, files: Record<string, string | object>): void {
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), typeof content === 'string' ? content : JSON.stringify(content));
  }
}

/** A git repository with one recorded contract, and a data.json in each workload. */
function record(folder: string, cli: string[], count: number, bytes: number): string[] {
  const workloads = Array.from({ length: count }, (_, index) => `w${index}`);
  for (const [index, name] of workloads.entries())
    write(folder, { [`workloads/${name}/data.json`]: taskList(bytes, undefined, index * 1000) });
  write(folder, { 'contracts/list.yaml': { cli, format: 'json', workloads, require: ['$.items[*].id'] } });
  run({ argv: ['git', 'init'], cwd: folder });
  run(contract(folder, 'update'));
  run({ argv: ['git', 'add', '.'], cwd: folder });
  return workloads;
}

function againstCheck(rounds: number, other: Command): [number, number] {
  return sideBySide(
    rounds,
    () => run(contract(other.cwd, 'check')),
    () => run(other),
  );
}

const SNAPSHOT_TESTS = `import { readdirSync } from 'node:fs';
import { execa } from 'execa';
import { test } from 'vitest';

test.concurrent.for(readdirSync('workloads'))('%s', async (name, { expect }) => {
  const { stdout } = await execa('cat', ['data.json'], { cwd: \`workloads/\${name}\` });
  await expect(stdout).toMatchFileSnapshot(\`snapshots/\${name}.json\`);
});
`;

export function manyWorkloads(folder: string): Row[] {
  record(folder, ['cat', 'data.json'], 200, 20_000);
  write(folder, { 'list.test.mjs': SNAPSHOT_TESTS });
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  const vitest = [NODE, resolve('node_modules/vitest/vitest.mjs'), 'run', '--no-cache'];
  run({ argv: [...vitest, '--update'], cwd: folder });
  const seconds = againstCheck(5, { argv: vitest, cwd: folder });
  const work = '200 workloads, each `cat` of 20 kB of JSON, unchanged';
  return [
    { work, comparedWith: 'vitest + execa snapshots', seconds, goal: '≤ 0.8x', isMet: seconds[0] <= 0.8 * seconds[1] },
  ];
}

const BUSY_CLI = `const end = performance.now() + 50;
while (performance.now() < end);
process.stdout.write(require('node:fs').readFileSync(process.argv[2]));
`;

export function busyTarget(folder: string): Row[] {
  write(folder, { 'cli.cjs': BUSY_CLI });
  const workloads = record(folder, [NODE, '{repo}/cli.cjs', 'data.json'], 100, 2000);
  const seconds = againstCheck(3, {
    argv: ['xargs', '-n', '1', '-P', String(availableParallelism()), NODE, 'cli.cjs'],
    input: workloads.map((name) => `workloads/${name}/data.json\n`).join(''),
    cwd: folder,
  });
  const work = '100 cases of a Node CLI that works for 50 ms';
  return [{ work, comparedWith: '`xargs -P`', seconds, goal: '≤ 1.12x', isMet: seconds[0] <= 1.12 * seconds[1] }];
}

export function oneCase(folder: string): Row[] {
  record(folder, ['cat', 'data.json'], 1, 20_000);
  const seconds = againstCheck(15, { argv: [NODE, '-e', ''], cwd: folder });
  const extra = seconds[0] - seconds[1];
  const also = `${extra.toFixed(3)} s more`;
  return [
    {
      work: 'One case, unchanged',
      comparedWith: 'bare `node`',
      seconds,
      also,
      goal: '≤ 0.17 s more',
      isMet: extra <= 0.17,
    },
  ];
}

const same = (item: Task): Task => item;
export const slower = (item: Task): Task => ({ ...item, minutes: Number(item.minutes) + 1 });
const withoutId = ({ id, ...item }: Task): Task => ({ ...item, note: id });

const LIST_CHANGES = [
  { how: 'every item changed', before: same, after: slower },
  { how: 'every item changed, no ids', before: withoutId, after: (item: Task) => withoutId(slower(item)) },
  { how: 'every item changed, `require: ["$..*"]`', before: same, after: slower, require: ['$..*'] },
  {
    how: 'every item lost a required key',
    before: same,
    after: (item: Task) => ({ ...item, state: undefined }),
    require: ['$.items[*].state'],
    exit: 1,
  },
];

export function largeList(folder: string): Row[] {
  return LIST_CHANGES.map(({ how, before, after, require, exit }, index) =>
    tenTimes(
      join(folder, String(index)),
      `A JSON list of 10 MB, ${how}`,
      { format: 'json', require },
      (bytes) => [taskList(bytes, before), taskList(bytes, after)],
      exit,
    ),
  );
}

export function largeFormats(folder: string): Row[] {
  return (['csv', 'yaml', 'xml'] as const).map((format) =>
    tenTimes(
      join(folder, format),
      `10 MB of ${format.toUpperCase()}, every item changed, \`require: ["$..*"]\``,
      { format, require: ['$..*'] },
      (bytes) => [taskListAs(format, bytes), taskListAs(format, bytes, slower)],
    ),
  );
}

/** A check of 10 MB beside one of 1 MB. `outputs` gives the baseline and the candidate. */
function tenTimes(
  folder: string,
  work: string,
  keys: object,
  outputs: (bytes: number) => [string, string],
  exit?: number,
): Row {
  const [large, small] = [10 * MB, MB].map((bytes): Command => {
    const cwd = `${folder}-${bytes}`;
    const [before, after] = outputs(bytes);
    write(cwd, { 'contracts/list.yaml': { cli: ['cat', '{repo}/out'], ...keys }, out: before });
    run(contract(cwd, 'update'));
    write(cwd, { out: after });
    return { ...contract(cwd, 'check'), exit };
  }) as [Command, Command];
  const peaks: number[] = [];
  const seconds = sideBySide(
    3,
    () => peaks.push(peakOf(large)),
    () => run(small),
  );
  const peak = Math.max(...peaks);
  return {
    work,
    comparedWith: 'the same at 1 MB',
    seconds,
    also: `peak ${Math.round(peak / MB)} MB`,
    goal: '≤ 12x, < 15 s, < 1 GB',
    isMet: seconds[0] <= 12 * seconds[1] && seconds[0] < 15 && peak < 1000 * MB,
  };
}

/** Each count is a process of its own, so ours pays for loading and remembers nothing from an earlier round. */
function countInNewProcess(input: string): number {
  return Number(run({ argv: [NODE, resolve('build/bench/count-tokens.js')], cwd: '.', input }));
}

export function tokenCounts(): Row[] {
  const encoder = new Tiktoken(o200k);
  const samples = { JSON: taskList(2 * MB), logs: serviceLog(2 * MB) };
  const rows = Object.entries(samples).map(([kind, text]): Row => {
    const counts = new Set<number>();
    const seconds = sideBySide(
      3,
      () => counts.add(countInNewProcess(text)),
      () => counts.add(encoder.encode(text, [], []).length),
    );
    return {
      work: `Counting the tokens of 2 MB of ${kind}`,
      comparedWith: "js-tiktoken's encoder",
      seconds,
      also: counts.size === 1 ? 'the same count' : `counts ${[...counts].join(' and ')}`,
      goal: '≤ 0.33x, the same count',
      isMet: 3 * seconds[0] <= seconds[1] && counts.size === 1,
    };
  });
  const seconds = sideBySide(
    3,
    () => countInNewProcess('='.repeat(MB)),
    () => encoder.encode('='.repeat(2000)),
  );
  const work = 'Counting the tokens of a million `=`';
  return [...rows, { work, comparedWith: 'that encoder on 2,000', seconds, goal: '< 2 s', isMet: seconds[0] < 2 }];
}
