import type { CheckOptions, UpdateOptions } from '../model/options.js';
import { InvalidInput } from '../model/problem.js';
import type { Project } from '../project/project.js';
import { commandFromFlag } from '../targets/executable.js';
import type { Workspace } from '../targets/workspace.js';
import type { Baseline } from './baseline.js';
import { emptyBaseline, goldenBaseline } from './golden-baseline.js';
import { cliBaseline } from './live-baseline.js';

export async function chooseBaseline(
  project: Project,
  options: CheckOptions & UpdateOptions,
  isRecording: boolean,
  workspace: Workspace,
): Promise<Baseline> {
  const { base, live = false, baseCli, reset, cwd = process.cwd() } = options;
  if (base === '') throw new InvalidInput('--base is empty. Name a ref, as in --base origin/main.');
  if (live && base === undefined)
    throw new InvalidInput('--live needs --base. Add it, as in --base origin/main --live.');
  if (base !== undefined && (baseCli !== undefined || reset))
    throw new InvalidInput(`--base and ${reset ? '--reset' : '--base-cli'} name different baselines. Keep one.`);
  if (reset) return emptyBaseline(project.tree);
  if (baseCli !== undefined)
    return cliBaseline(project, baseCli, commandFromFlag('--base-cli', baseCli, cwd), workspace);
  if (base === undefined) return goldenBaseline(project.tree);
  const searchedFrom = options.root === undefined ? cwd : undefined;
  const { gitBaseline } = await import('./git-baseline.js');
  return gitBaseline(project, { ref: base, live, usesWorkingRecord: !isRecording, searchedFrom }, workspace);
}
