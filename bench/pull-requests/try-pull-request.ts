import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { check } from '../../src/features/check.js';
import { migrate } from '../../src/features/migrate/migrate.js';
import { update } from '../../src/features/update.js';
import type { Report } from '../../src/model/schemas/report.js';
import { Random } from '../changes/random.js';
import { type Case, Repository } from './repository.js';
import { ADDITIONS, LOSSES } from './tool.js';

export interface Outcome {
  seed: number;
  /** What was done, in order. */
  steps: string[];
  /** Of the last check. */
  findings: string[];
  error?: 'false pass' | 'false alarm';
}

const failuresOf = ({ cases, findings, errors }: Report): string[] => [
  ...errors.map(({ message }) => `invalid ${message}`),
  ...[...cases.flatMap((each) => each.findings), ...findings]
    .filter(({ severity }) => severity === 'fail')
    .map(({ rule, path, message, next }) => `${rule} ${path} ${message} ${next}`),
];

/**
 * Makes the pull request of this seed. Once its losses are declared and recorded, the gate must pass. After one more
 * loss it must fail for that loss, though the record is rewritten to match.
 */
export async function tryPullRequest(seed: number): Promise<Outcome> {
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'contract-pull-request-')));
  try {
    return { seed, ...(await play(top, new Random(Math.imul(seed, 0x2545f491)))) };
  } finally {
    rmSync(top, { recursive: true, force: true });
  }
}

async function play(top: string, random: Random): Promise<Omit<Outcome, 'seed'>> {
  const repository = new Repository(top, random);
  const steps: string[] = [];
  const lose = (victim: Case, kind: string): void => {
    LOSSES[kind]?.(victim.printed, victim.losses.filter((earlier) => earlier === kind).length, random);
    victim.losses.push(kind);
    steps.push(`${victim.id} loses ${kind}`);
  };
  const gate = (live = false): Promise<Report> => {
    repository.commit();
    return check({ cwd: repository.root, base: 'main', live });
  };
  await update({ cwd: repository.root });
  repository.commit();
  repository.git('switch', '--create', 'change');

  const declared: [Case, string][] = [];
  for (const round of random.oneIn(2) ? [1] : [1, 2]) {
    for (const [name, rearrange] of random.some(Object.entries(repository.rearrangements), 1)) {
      rearrange();
      steps.push(name);
    }
    for (const kind of random.shuffled(Object.keys(LOSSES)).slice(0, 1 + random.below(3))) {
      const victim = random.pick(repository.cases);
      lose(victim, kind);
      declared.push([victim, kind]);
    }
    for (const [name, add] of random.some(Object.entries(ADDITIONS), 2)) {
      add(random.pick(repository.cases).printed, random);
      steps.push(`add ${name}`);
    }
    repository.save();
    const options = { cwd: repository.root, base: random.pick([undefined, 'main']) };
    steps.push(`migrate and update${options.base ? ' against main' : ''}`);
    const { report } = await migrate({ ...options, id: `round-${round}`, reason: 'Intended.' });
    const findings = [
      ...report.errors.map(({ message }) => message),
      ...failuresOf(await update(options)),
      ...failuresOf(await gate()),
    ];
    if (findings.length > 0) return { steps, findings, error: 'false alarm' };
  }

  // The loss that a waiver is likeliest to cover is its own kind, in its own case or in the next.
  const [victim, kind] = random.pick(declared);
  lose(
    random.oneIn(3) ? random.pick(repository.cases) : victim,
    random.oneIn(4) ? random.pick(Object.keys(LOSSES)) : kind,
  );
  repository.save();
  await update({ cwd: repository.root, reset: true });
  const findings = failuresOf(await gate(random.oneIn(4)));
  const isCaught = findings.some((line) => !/^(invalid|golden-stale|migration-unused) /.test(line));
  return { steps, findings, error: isCaught ? undefined : 'false pass' };
}
