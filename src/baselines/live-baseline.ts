import { documentOf } from '../compare/decode.js';
import { stderrOf } from '../compare/preview.js';
import { type Contract, exitFor, mayBeSilent } from '../model/contract.js';
import type { Snapshot } from '../model/snapshot.js';
import { clip } from '../model/wording.js';
import type { Project } from '../project/project.js';
import type { Revision } from '../project/revision.js';
import { baselineUnusable } from '../rules/baseline-unusable.js';
import { captureRun } from '../targets/capture.js';
import type { Site } from '../targets/sandbox.js';
import type { Workspace } from '../targets/workspace.js';
import type { BaseCase, Baseline } from './baseline.js';
import { emptyBaseline, goldenBaseline } from './golden-baseline.js';

/** Another executable, under the working contracts. */
export function cliBaseline(project: Project, line: string, cli: string[], workspace: Workspace): Baseline {
  return {
    ...goldenBaseline(project.tree),
    description: { kind: 'cli', name: line },
    names: [],
    open: running(project, workspace, cli),
  };
}

/** The program of a built checkout, under the working contracts. */
export function checkoutBaseline({ commit, repo, tree }: Revision, workspace: Workspace): Baseline {
  const open = running({ repo, root: tree.root }, workspace);
  return { ...emptyBaseline(tree), description: { kind: 'live', name: commit, commit }, isPending: () => true, open };
}

function running(site: Site, workspace: Workspace, cli?: string[]): Baseline['open'] {
  return async (_, working) => ({
    drafts: [],
    async caseOf(workload) {
      const { snapshot } = await captureRun(working, { site, workload, cli, label: `base ${site.root}` }, workspace);
      return {
        ...liveCase(snapshot, working.contract, workload.name, cli === undefined),
        units: workload.settings.units,
      };
    },
  });
}

/** A base that crashed printed nothing worth comparing with, and must not let everything pass as an addition. */
export function liveCase(snapshot: Snapshot, contract: Contract, workload: string, mayBeBroken: boolean): BaseCase {
  const isReadable = documentOf(snapshot, contract) !== undefined;
  const isBlank = snapshot.stdout.trim() === '';
  const hasFailed = snapshot.exit !== exitFor(contract, workload);
  if (isBlank && !hasFailed && mayBeSilent(contract, workload)) return { state: 'comparable', snapshot };
  if (isReadable && !(hasFailed && (isBlank || !mayBeBroken))) return { state: 'comparable', snapshot };
  let cause = `the base's output is not ${contract.format}.`;
  if (snapshot.aborted) cause = `the base's run was aborted: ${snapshot.aborted}.`;
  else if (hasFailed)
    cause = `the base's run ended with exit code ${snapshot.exit}, not ${exitFor(contract, workload)}.`;
  const isRepairable = mayBeBroken && !hasFailed && !isBlank;
  const draft = {
    ...baselineUnusable(cause),
    ...(!isBlank && { before: clip(snapshot.stdout.trim(), 300) }),
    ...stderrOf(snapshot),
  };
  const next = 'Check the words of --base-cli, and that it is a version that takes this call.';
  if (!mayBeBroken) return { state: 'missing', drafts: [{ ...draft, next }] };
  return { state: 'missing', drafts: [isRepairable ? { ...draft, atMost: 'review' } : draft] };
}
