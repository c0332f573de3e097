import type { Contract } from '../model/contract.js';
import { InvalidInput } from '../model/problem.js';
import type { Snapshot } from '../model/snapshot.js';
import { canonicalJson } from '../model/value.js';
import { documentOf } from '../output/decode.js';
import type { Project } from '../project/project.js';
import { baselineUnusable } from '../rules/baseline.js';
import { stderrOf } from '../rules/run.js';
import { captureRun } from '../run/capture.js';
import type { Workspace } from '../run/workspace.js';
import type { BaseCase, Baseline } from './baseline.js';
import { goldenBaseline } from './golden-baseline.js';

/** Another executable, under the working contracts. */
export function cliBaseline(project: Project, line: string, cli: string[], workspace: Workspace): Baseline {
  return {
    ...goldenBaseline(project.tree),
    description: { kind: 'cli', name: line },
    names: [],
    open: async (_, { contract }) => ({
      drafts: [],
      async caseOf(workload) {
        const { snapshot } = await captureRun({ site: project, contract: { ...contract, cli }, workload }, workspace);
        return { ...liveCase(snapshot, contract, false), units: workload.settings.units };
      },
    }),
  };
}

/** A base that crashed printed nothing worth comparing with, and must not let everything pass as an addition. */
export function liveCase(snapshot: Snapshot, contract: Contract, mayBeBroken: boolean): BaseCase {
  const isReadable = documentOf(snapshot, contract.format) !== undefined;
  const isBlank = snapshot.stdout.trim() === '';
  const hasFailed = snapshot.exit !== contract.exit;
  if (isReadable && !(hasFailed && (isBlank || !mayBeBroken))) return { snapshot };
  let cause = `the base's output is not ${contract.format}.`;
  if (snapshot.aborted) cause = `the base's run was aborted: ${snapshot.aborted}.`;
  else if (hasFailed) cause = `the base's run ended with exit code ${snapshot.exit}, not ${contract.exit}.`;
  const isRepairable = mayBeBroken && !hasFailed && !isBlank;
  return { drafts: [{ ...baselineUnusable(cause), ...stderrOf(snapshot), ...(isRepairable && { atMost: 'review' }) }] };
}

/** Only a path into the checkout can make the base's call start another program than the candidate's. */
export function checkDistinctPrograms(
  base: Contract,
  candidate: Contract,
  variables: unknown,
  place?: { file: string; line: number },
): void {
  const reachesCheckout =
    /\{(repo|root)\}/.test(JSON.stringify([base.cli, base.env, variables])) || isScriptInArgs(base);
  if (reachesCheckout || canonicalJson(base.cli) !== canonicalJson(candidate.cli)) return;
  throw new InvalidInput(
    `With --live both sides would start the same program, ${base.cli.join(' ')}. Start it from "{repo}/...", or check without --live.`,
    place,
  );
}

/** As in `cli: [node]` with `args: ["{repo}/cli.js"]`. */
function isScriptInArgs({ cli, args }: Contract): boolean {
  const isLauncher = /(^|\/)(node|deno|bun|python[\d.]*|ruby|perl|php|java|sh|bash|cat|npm|npx|go|cargo|uv)$/.test(
    cli[0] ?? '',
  );
  return (
    isLauncher &&
    cli.slice(1).every((word) => word.startsWith('-') || word === 'run') &&
    /\{(repo|root)\}/.test(args.join(' '))
  );
}
