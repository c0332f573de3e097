import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import type { Contract } from '../model/contract.js';
import type { Workload } from '../project/workloads.js';
import { expand, pathHider, type Values } from './placeholders.js';
import { secretsIn } from './secrets.js';
import type { RunFolders } from './workspace.js';

/** What `{repo}` and `{root}` stand for. */
export interface Site {
  repo: string;
  root: string;
  /** The root by way of symlinks, if the user reached it so. */
  givenRoot?: string;
  /** Amends the environment in which `program` runs. */
  redirect?(env: Record<string, string>, program: string): Record<string, string>;
}

type Environment = Pick<Contract, 'env' | 'passEnv'> & Partial<Pick<Contract, 'cli'>>;

/** A fresh copy of a workload, with the environment and the placeholders of a run in it. */
export interface Sandbox {
  /** The workload's name. */
  workload: string;
  cwd: string;
  env: Record<string, string>;
  expand(text: string): string;
  hidePaths(text: string): string;
  /** Those that any step so far was passed. One may have stored its secret for the next to print. */
  secrets: string[];
  /** The same copy, with another contract's environment and with more placeholders. */
  forStep(contract: Environment, saved: Values): Sandbox;
}

export function makeSandbox(own: RunFolders, site: Site, contract: Environment, workload: Workload): Sandbox {
  const paths = { ...own, repo: site.repo, root: site.root };
  const values: Values = { ...expandAll(workload.settings.vars ?? {}, paths), ...paths };

  for (const file of workload.files) {
    const path = join(own.workload, file.path);
    if (file.path.includes('/')) mkdirSync(dirname(path), { recursive: true });
    if (file.kind === 'folder') mkdirSync(path, { recursive: true });
    else if (file.kind === 'link') symlinkSync(file.target, path);
    else
      writeFileSync(path, file.isTemplate ? expand(file.data.toString(), values) : file.data, {
        mode: file.isExecutable ? 0o755 : 0o644,
      });
  }

  const { givenRoot = site.root } = site;
  const below = relative(site.repo, site.root);
  const givenRepo = givenRoot.endsWith(below)
    ? resolve(givenRoot.slice(0, givenRoot.length - below.length))
    : site.repo;
  const hidePaths = pathHider([...Object.entries(paths), ['repo', givenRepo], ['root', givenRoot]]);
  const passedSoFar = new Set<string>();
  const forStep: Sandbox['forStep'] = (step, saved) => {
    for (const name of step.passEnv) passedSoFar.add(name);
    const all = { ...values, ...saved };
    const passed = step.passEnv.flatMap((name) => (process.env[name] === undefined ? [] : [[name, process.env[name]]]));
    const env = {
      PATH: process.env.PATH ?? '',
      HOME: own.home,
      TMPDIR: own.tmp,
      LANG: 'C.UTF-8',
      TZ: 'UTC',
      NO_COLOR: '1',
      ...Object.fromEntries(passed),
      ...expandAll({ ...step.env, ...workload.settings.env }, all),
    };
    const program = expand(step.cli?.[0] ?? '', all);
    return {
      workload: workload.name,
      cwd: own.workload,
      env: site.redirect?.(env, program) ?? env,
      expand: (text) => expand(text, all),
      hidePaths,
      secrets: secretsIn([...passedSoFar]),
      forStep,
    };
  };
  return forStep(contract, {});
}

function expandAll(map: Values, values: Values): Values {
  return Object.fromEntries(Object.entries(map).map(([name, text]) => [name, expand(text, values)]));
}
