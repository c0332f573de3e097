import { dirname, resolve } from 'node:path';
import { viewOf } from '../compare/view.js';
import { collapse } from '../judge/collapse.js';
import { rate } from '../judge/rate.js';
import { finishReport, invalidReport } from '../judge/report.js';
import { agreementsOf } from '../model/contract.js';
import type { DiffOptions, SavedOutput } from '../model/options.js';
import type { Report } from '../model/schemas/report.js';
import { reportCase } from '../pipeline/case-report.js';
import { CaseReader, Readers } from '../pipeline/readers.js';
import { isShared } from '../project/contracts.js';
import { findRoot, openProject } from '../project/project.js';
import { matchedSelectors, selectorUnmatched } from '../rules/selector-unmatched.js';
import { withWorkspace } from '../targets/workspace.js';
import { type SavedCase, savedCase } from './saved-case.js';

/** Judges two saved outputs. It needs no project and never throws. */
export async function diff(base: SavedOutput, candidate: SavedOutput, options: DiffOptions = {}): Promise<Report> {
  try {
    const saved = await savedCase(base, candidate, options);
    if (!saved.input.contract.reader) return await judgeSaved(saved, base, options);
    // A reader's {root} is that of the contract's project.
    const folder = dirname(resolve(options.cwd ?? '.', options.contract ?? ''));
    const project = openProject(folder, findRoot(folder) ?? folder);
    return await withWorkspace((workspace) => judgeSaved(saved, base, options, new Readers(project, workspace)));
  } catch (error) {
    return invalidReport(error);
  }
}

async function judgeSaved(
  { loaded, input, warnings: ofFiles }: SavedCase,
  baseSource: SavedOutput,
  options: DiffOptions,
  readers?: Readers,
): Promise<Report> {
  const { workload, contract, base } = input;
  const lines = options.contract === undefined ? undefined : loaded.lines;
  const id = `${loaded.name}/${workload}`;
  const reader = readers && new CaseReader(readers, id);
  const measured = { id, input: { ...input, reader } };
  const { report, comparison, warnings } = await reportCase(measured, { lines, display: options.display });
  const views = [viewOf(base, contract), comparison?.candidate];
  const matched = new Set(views.flatMap((view) => (view ? matchedSelectors(contract, view) : [])));
  return finishReport({
    baseline: { kind: 'file', name: 'file' in baseSource ? baseSource.file : 'a saved output' },
    findings: collapse(
      rate(comparison ? selectorUnmatched(contract, matched, (key) => isShared(loaded, key)) : [], contract),
      lines,
    ),
    cases: [report],
    warnings: [...ofFiles, ...loaded.warnings, ...warnings, ...(reader?.remarks.warnings ?? [])],
    unchecked: [
      ...(contract.budget.perUnit
        ? [{ rule: 'budget-per-unit' as const, reason: 'It needs the outputs of two workloads.' }]
        : []),
      ...(agreementsOf(contract, input.workload).length > 0
        ? [{ rule: 'outputs-disagree' as const, reason: "It needs another contract's output." }]
        : []),
      ...(contract.inventory ? [{ rule: 'command-uncovered' as const, reason: 'It needs the other contracts.' }] : []),
      ...(reader?.remarks.unchecked ?? []),
    ],
  });
}
