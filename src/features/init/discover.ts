import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { documentOf } from '../../compare/decode.js';
import { HELP_PAGE, PLAIN_TEXT } from '../../formats/document.js';
import { STDERR } from '../../model/outputs.js';
import type { Snapshot } from '../../model/snapshot.js';
import { listed } from '../../model/wording.js';
import { callsIn } from '../../pipeline/inventory.js';
import { loadSuite } from '../../pipeline/suite.js';
import type { Workload } from '../../project/workloads.js';
import { commandsOn } from '../../rules/command-uncovered.js';
import { captureRun } from '../../targets/capture.js';
import { withWorkspace } from '../../targets/workspace.js';
import { asName, likelyWords } from './call.js';
import { commandLines, commandsText } from './contract-text.js';
import { type ContractDraft, contractOf, type PreparedCall } from './draft.js';
import { inferCommand } from './outputs.js';
import { commandFailed } from './sample.js';
import { callWarnings } from './warnings.js';

const MOST = { pages: 300, depth: 4 };

interface DiscoveredPage {
  /** The subcommands that lead to it. */
  path: string[];
  text: string;
  run: Snapshot;
}

/** Guards every help page of a program, each with its inventory. Every call ends in `--help`. */
export async function draftDiscovery(prepared: PreparedCall): Promise<ContractDraft> {
  const { project, defaults, places, typed, setting, version } = prepared;
  const start = likelyWords(typed.args, places).filter((word) => !['--help', '-h'].includes(word));
  const workload = prepared.workloads[0] as Workload;
  const contractAt = (path: string[]) => contractOf(prepared, { args: [...start, ...path, '--help'], ...PLAIN_TEXT });
  const limit = pLimit(availableParallelism());
  const runAt = (path: string[]): Promise<Snapshot> =>
    limit(withWorkspace, async (workspace) => {
      const step = { name: '', contract: contractAt(path) };
      return (await captureRun(step, { site: project, workload }, workspace)).snapshot;
    }) as Promise<Snapshot>;
  const calls = callsIn(await loadSuite({ root: project.root }));
  const commandsOf = ({ path, text }: DiscoveredPage) => commandsOn(text, contractAt(path), calls);
  const { pages, pageless } = await walk(runAt, (page) => commandsOf(page).map(({ names }) => names[0] as string));

  const warnings = callWarnings(contractAt([]), places);
  if (pageless.length > 0) warnings.push(`No help page of its own is guarded for ${listed(pageless, 20)}.`);
  const again = await Promise.all(pages.map(({ path }) => runAt(path)));
  const entries = pages.map((page, index) => {
    const { path, run } = page;
    const name = asName(['help', ...path].join('-')).replaceAll('.', '-');
    const isOnStdout = page.text === run.stdout;
    const inference = inferCommand(
      [{ workload: workload.name, outputs: [run, again[index] as Snapshot] }],
      contractAt(path),
      { now: Date.now(), longestRunMs: 0, version },
      isOnStdout ? HELP_PAGE.format : undefined,
    );
    warnings.push(...inference.warnings.map((warning) => `${name}: ${warning}`));
    const commands = isOnStdout ? commandsOf(page) : [];
    const except = commands.filter(({ isCalled }) => !isCalled).map(({ names }) => names[0] as string);
    const keys = { args: [...path, '--help'] };
    return { name, lines: commandLines(keys, inference, defaults, commands.length > 0 ? except : undefined) };
  });
  const head = { ...setting, args: start.length > 0 || defaults.args ? start : undefined };
  return { text: commandsText({ ...head, workloads: setting.workloads?.slice(0, 1) }, entries), warnings };
}

async function walk(
  runAt: (path: string[]) => Promise<Snapshot>,
  namesOn: (page: DiscoveredPage) => string[],
): Promise<{ pages: DiscoveredPage[]; pageless: string[] }> {
  const pages: DiscoveredPage[] = [];
  const pageless: string[] = [];
  for (let level: string[][] = [[]]; level.length > 0; ) {
    const room = level.filter((path, index) => path.length <= MOST.depth && pages.length + index < MOST.pages);
    const runs = await Promise.all(room.map(runAt));
    level = level.flatMap((path) => {
      const run = runs[room.indexOf(path)];
      const text = run && [run, run.outputs?.[STDERR]].find((output) => documentOf(output, HELP_PAGE))?.stdout;
      if (run && !text && path.length === 0) throw commandFailed('prints no help page for --help', run);
      // Many programs answer with the page above for a command that has none.
      if (!run || !text || pages.some((page) => page.text === text)) {
        pageless.push(path.join(' '));
        return [];
      }
      const page = { path, text, run };
      pages.push(page);
      return namesOn(page).flatMap((name) => (name === 'help' ? [] : [[...path, ...name.split(' ')]]));
    });
  }
  return { pages: pages.sort((a, b) => (a.path.join(' ') < b.path.join(' ') ? -1 : 1)), pageless };
}
