import { viewOf } from '../compare/view.js';
import { HELP_PAGE } from '../formats/document.js';
import type { Draft } from '../model/draft.js';
import type { Snapshot } from '../model/snapshot.js';
import type { LoadedContract } from '../project/contracts.js';
import { BUILT_IN_PLACEHOLDERS } from '../project/workloads.js';
import { type CommandLine, commandUncovered, pageReplaced } from '../rules/command-uncovered.js';
import { expand } from '../targets/placeholders.js';
import { type Suite, workloadOf } from './suite.js';

/** Every contract counts, selected or not. One that cannot be read makes the run invalid already. */
export function inventoryDrafts(
  suite: Suite,
  loaded: LoadedContract,
  workload: string,
  snapshot: Snapshot,
  base: Snapshot | undefined,
): Draft[] {
  const page = loaded.contract.inventory && viewOf(snapshot, loaded.contract);
  if (!page || suite.contracts.length < suite.names.length) return [];
  const own = callOf(suite, loaded, workload);
  const drafts = commandUncovered(loaded.contract, page, own, callsIn(suite));
  const replaced = base && drafts.length > 0 && pageReplaced(base.stdout, page.text, own);
  return replaced ? [replaced] : drafts;
}

/** What the contracts call, other than help pages. */
export function callsIn(suite: Suite): CommandLine[] {
  return suite.contracts
    .filter(({ contract: { format, args } }) => format !== HELP_PAGE.format || args.includes('help'))
    .flatMap((other) => other.contract.workloads.map((workload) => callOf(suite, other, workload)));
}

function callOf(suite: Suite, loaded: LoadedContract, workload: string): CommandLine {
  const { cli, args } = loaded.contract;
  const names = [...[...cli, ...args].join(' ').matchAll(/\{([\w.-]+)\}/g)].map(([, name = '']) => name);
  if (names.every((name) => BUILT_IN_PLACEHOLDERS.includes(name))) return { cli, args };
  const { vars = {} } = workloadOf(suite, loaded, workload).settings;
  return { cli: cli.map((word) => expand(word, vars)), args: args.map((word) => expand(word, vars)) };
}
