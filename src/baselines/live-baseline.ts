import { documentOf } from '../compare/decode.js';
import { stderrOf } from '../compare/preview.js';
import type { Contract } from '../model/contract.js';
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
  return async (_, { contract }) => ({
    drafts: [],
    async caseOf(workload) {
      const { snapshot } = await captureRun(
        { site, contract: { ...contract, cli: cli ?? contract.cli }, workload },
        workspace,
      );
      return { ...liveCase(snapshot, contract, cli === undefined), units: workload.settings.units };
    },
  });
}

/** A base that crashed printed nothing worth comparing with, and must not let everything pass as an addition. */
export function liveCase(snapshot: Snapshot, contract: Contract, mayBeBroken: boolean): BaseCase {
  const isReadable = documentOf(snapshot, contract) !== undefined;
  const isBlank = snapshot.stdout.trim() === '';
  const hasFailed = snapshot.exit !== contract.exit;
  if (isReadable && !(hasFailed && (isBlank || !mayBeBroken))) return { state: 'comparable', snapshot };
  let cause = `the base's output is not ${contract.format}.`;
  if (snapshot.aborted) cause = `the base's run was aborted: ${snapshot.aborted}.`;
  else if (hasFailed) cause = `the base's run ended with exit code ${snapshot.exit}, not ${contract.exit}.`;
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
