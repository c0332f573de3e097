import { execFileSync } from 'node:child_process';
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Random } from '../changes/random.js';
import { contractFor, newPrinted, PROGRAM, type Printed, printedFiles } from './tool.js';

/** A contract or a workload: `id` stays when it is renamed. */
interface Named {
  id: string;
  name: string;
}

export interface Case {
  id: string;
  printed: Printed;
  /** The kinds of loss that it has had. */
  losses: string[];
}

const GIT_SETTINGS = [
  'user.name=Test',
  'user.email=test@example.com',
  'commit.gpgSign=false',
  'core.hooksPath=/dev/null',
];

/** A git repository with one project in it. JSON is YAML, so that is how its files are written. */
export class Repository {
  readonly cases: Case[];
  private readonly contracts: Named[];
  private readonly workloads: Named[];
  private place = 'packages/tool';

  constructor(
    private readonly top: string,
    private readonly random: Random,
  ) {
    const named = (ids: string[]): Named[] => ids.slice(random.below(2)).map((id) => ({ id, name: id }));
    [this.contracts, this.workloads] = [named(['list', 'show']), named(['small', 'large'])];
    this.cases = this.contracts.flatMap((contract) =>
      this.workloads.map(({ id }) => ({ id: `${contract.id}.${id}`, printed: newPrinted(random), losses: [] })),
    );
    this.git('init', '--initial-branch=main');
    this.write('tool.sh', PROGRAM);
    for (const { id } of this.workloads) this.write(`${this.place}/workloads/${id}/id`, id);
    // Code that is not run from the package has no schema to copy here.
    this.write(`${this.place}/contracts/.schemas/migration.schema.json`, '{}');
    this.save();
  }

  get root(): string {
    return join(this.top, this.place);
  }

  /** Each leaves what is printed, and what is promised, as it is. */
  readonly rearrangements: Record<string, () => void> = {
    'move the project': () => {
      const from = this.root;
      this.place = `apps/${this.random.name()}`;
      mkdirSync(dirname(this.root), { recursive: true });
      renameSync(from, this.root);
    },
    'rename a contract': () => {
      const contract = this.random.pick(this.contracts);
      if (contract.name !== contract.id) return;
      rmSync(join(this.root, `contracts/${contract.name}.yaml`));
      contract.name = this.random.name();
    },
    'rename a workload': () => {
      const workload = this.random.pick(this.workloads);
      if (workload.name !== workload.id) return;
      workload.name = this.random.name();
      renameSync(join(this.root, 'workloads', workload.id), join(this.root, 'workloads', workload.name));
      this.write(`${this.place}/workloads/${workload.name}.yaml`, `renamedFrom: ${workload.id}`);
    },
  };

  save(): void {
    const workloads = this.workloads.map(({ name }) => name);
    for (const { id, name } of this.contracts) {
      const contract = { ...contractFor(id), workloads, renamedFrom: name === id ? undefined : id };
      this.write(`${this.place}/contracts/${name}.yaml`, JSON.stringify(contract));
    }
    for (const { id, printed } of this.cases)
      for (const [extension, text] of Object.entries(printedFiles(printed))) this.write(`out/${id}.${extension}`, text);
  }

  commit(): void {
    this.git('add', '--all');
    this.git('commit', '--allow-empty', '--message', 'Change');
  }

  git(...args: string[]): void {
    const settings = GIT_SETTINGS.flatMap((setting) => ['-c', setting]);
    execFileSync('git', [...settings, ...args], { cwd: this.top, stdio: 'pipe' });
  }

  private write(file: string, text: string): void {
    mkdirSync(dirname(join(this.top, file)), { recursive: true });
    writeFileSync(join(this.top, file), text);
  }
}
