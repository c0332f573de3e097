import type { UpdateOptions } from '../model/options.js';
import { InvalidInput } from '../model/problem.js';
import { finishReport, invalidReport } from '../model/report.js';
import type { Finding, Report } from '../model/schemas/report.js';
import { runGate } from '../pipeline/gate.js';
import { loadSuite, type Suite } from '../pipeline/suite.js';
import { openProject } from '../project/project.js';
import { recoverRecord, swapRecord } from '../project/record-swap.js';
import { withUpdateLock } from '../project/update-lock.js';

/** Records golden/ and marks migrations applied, all or nothing. */
export async function update(options: UpdateOptions = {}): Promise<Report> {
  try {
    const partial = options.cases?.find((filter) => filter.includes('/'));
    if (partial)
      throw new InvalidInput(
        `A contract is recorded with all its cases. Name ${partial.split('/')[0]}, not ${partial}.`,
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
    return recordSuite(await load(), options);
  });
}

async function recordSuite(suite: Suite, options: UpdateOptions): Promise<Report> {
  const { root } = suite.project;
  const { report, ownFailures, plan } = await runGate(suite, { ...options, isRecording: true });
  const nothing = { written: [], removed: [] };
  if (!plan || report.verdict === 'fail' || report.verdict === 'invalid') return { ...report, recorded: nothing };
  if (ownFailures.length > 0)
    return finishReport({
      ...report,
      findings: [...ownFailures.map(stillPromised), ...report.findings],
      recorded: nothing,
    });
  if (!plan.isEmpty) {
    plan.addAttributes();
    swapRecord(root, plan.written, plan.removed);
  }
  return { ...report, recorded: { written: [...plan.written.keys()].sort(), removed: plan.removed } };
}

function stillPromised(finding: Finding): Finding {
  const place = finding.file ? `${finding.file}:${finding.line}` : 'the contract';
  const edit = finding.budget
    ? `Raise the limit to ${Math.ceil(finding.budget.measured)}`
    : 'Fix the output, or change or remove the promise';
  return {
    ...finding,
    message: `The recorded output would not pass its own contract. ${finding.message}`,
    next: `${edit} at ${place}. Then run \`contract update\` again.`,
  };
}
