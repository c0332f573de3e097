import { finishReport, invalidReport } from '../judge/report.js';
import { contractNameOf } from '../model/case-id.js';
import type { UpdateOptions } from '../model/options.js';
import { InvalidInput } from '../model/problem.js';
import type { Finding, Report } from '../model/schemas/report.js';
import { type Conclusion, conclude } from '../pipeline/conclude.js';
import { evaluate } from '../pipeline/evaluate.js';
import { type Plan, withPlan } from '../pipeline/plan.js';
import { recordContract, recordLeftovers, withdrawnMarkers } from '../pipeline/record.js';
import { loadSuite, type Suite } from '../pipeline/suite.js';
import { openProject } from '../project/project.js';
import { recoverRecord, swapRecord } from '../project/record-swap.js';
import type { FileChanges } from '../project/tree.js';
import { withUpdateLock } from '../project/update-lock.js';

/** Records golden/ and marks migrations applied, all or nothing. */
export async function update(options: UpdateOptions = {}): Promise<Report> {
  try {
    const partial = options.cases?.find((filter) => filter.includes('/'));
    if (partial)
      throw new InvalidInput(
        `A contract is recorded with all its cases. Name ${contractNameOf(partial)}, not ${partial}.`,
      );
    const { root } = openProject(options.cwd ?? process.cwd(), options.root);
    return await record(root, () => loadSuite(options), options);
  } catch (error) {
    return invalidReport(error);
  }
}

/** Records the suite that `load` gives, which is read once no other update is running. */
export function record(root: string, load: () => Promise<Suite>, options: UpdateOptions): Promise<Report> {
  return withUpdateLock(root, async () => {
    recoverRecord(root);
    return withPlan(await load(), { ...options, isRecording: true }, async (plan) =>
      recordConclusion(plan, await conclude(plan, await evaluate(plan))),
    );
  });
}

/** Keeps git from converting the line ends of golden files. */
const ATTRIBUTES = 'golden/.gitattributes';

/** The report of a change that cannot be recorded: something fails, or would fail the next check. */
export function refusalOf({ report, contracts }: Conclusion): Report | undefined {
  if (report.verdict === 'fail' || report.verdict === 'invalid') return report;
  const broken = contracts.flatMap(({ recordable }) => recordable?.ownFailures.map(stillPromised) ?? []);
  return broken.length > 0 ? finishReport({ ...report, findings: [...broken, ...report.findings] }) : undefined;
}

/** Writes golden/, and the `staged` files with it, unless the change cannot be recorded. */
export function recordConclusion(plan: Plan, conclusion: Conclusion, staged: FileChanges = new Map()): Report {
  const { root, tree } = plan.suite.project;
  const refusal = refusalOf(conclusion);
  if (refusal) return { ...refusal, recorded: { written: [], removed: [] } };

  const changes = [
    ...conclusion.contracts.flatMap(({ recordable }) =>
      recordable ? recordContract(tree, recordable.loaded, recordable.records) : [],
    ),
    recordLeftovers(plan),
  ];
  const files: FileChanges = new Map(changes.flatMap((change) => change.written));
  for (const path of [...changes.flatMap((change) => change.removed), ...withdrawnMarkers(plan)])
    if (!files.has(path)) files.set(path, null);
  // Added only alongside a real change, so that its absence never makes a record stale.
  if (files.size > 0 && !tree.read(ATTRIBUTES)) files.set(ATTRIBUTES, '* -text\n');
  return { ...conclusion.report, recorded: swapRecord(root, new Map([...files, ...staged])) };
}

function stillPromised(finding: Finding): Finding {
  const place = finding.file ? `${finding.file}:${finding.line}` : 'the contract';
  const edit = finding.budget
    ? `Raise the limit to ${Math.ceil(finding.budget.measured)}`
    : 'Fix the output, or change or remove the promise';
  return {
    ...finding,
    message: `The recorded output would not pass its own contract. ${finding.message}`,
    next: `${edit} at ${place}. Then run \`contract update\` again, or let \`contract accept\` do both.`,
  };
}
