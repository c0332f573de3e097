import { selectsCase } from '../../judge/waive.js';
import { contractNameOf, parseCaseId } from '../../model/case-id.js';
import type { Migration } from '../../model/schemas/migration.js';
import type { CaseReport, Problem } from '../../model/schemas/report.js';
import type { TrialEvidence } from '../../model/schemas/trial-claims.js';
import type { TrialResult, TriedCase } from '../../model/schemas/trial-result.js';
import { tryJson } from '../../model/try-json.js';
import { isObject, type ValueObject } from '../../model/value.js';
import { listed } from '../../model/wording.js';
import { schemaErrors } from '../../project/validate.js';
import { isBudgetRule } from '../../rules/shared/registry.js';
import type { CapturedCase, CaseResult } from '../capture.js';
import type { Suite } from '../suite.js';
import { isIntact } from './checksum.js';
import { outputsOf } from './outputs.js';

/** The cases of a run, each as a trial would see it now. */
export type TriedResults = CaseResult<{ tried?: TriedCase; error?: Problem; report: CaseReport }>[];

/** A saved result that a migration names. */
export interface CitedTrial {
  /** The ids of the cases that the consumer was shown; none if the result is flawed. */
  cases: string[];
  /** A case as a trial would see it now. */
  seenIn(captured: CapturedCase): TriedCase | undefined;
  /** What the result shows, or why it is no evidence. `isElsewhere` tells the cases that another shard compares. */
  verify(results: TriedResults, isElsewhere: (id: string) => boolean): { fault?: string; summary?: TrialEvidence };
}

export interface Citation {
  /** As the migration names it. */
  file: string;
  text: string;
  migration: Migration;
  suite: Suite;
  /** An `update` of some contracts moves this baseline on, while the migration stays pending for the others. */
  isAgainstGolden: boolean;
}

/** Undefined for JSON of any other kind, which is evidence like any file. */
export function citedTrial(citation: Citation): CitedTrial | undefined {
  const { file, text, migration, isAgainstGolden } = citation;
  const data = tryJson(text);
  const isFromTrial = isObject(data)
    ? 'protocolDigest' in data || ('pairs' in data && 'claims' in data) || isErrorReport(data)
    : data === undefined && (file.endsWith('.json') || text.includes('"protocolDigest"'));
  if (!isFromTrial) return undefined;

  const result = data as unknown as TrialResult;
  const flaw = flawOf(data) ?? irrelevanceOf(result, citation);
  const cases = flaw ? [] : result.protocol.cases.map(({ id }) => id);
  return {
    cases,
    seenIn(captured) {
      const outputs = outputsOf(captured);
      return 'tried' in outputs ? outputs.tried : undefined;
    },
    verify(results, isElsewhere) {
      if (flaw) return { fault: `${file} ${flaw}` };
      const { name, protocolDigest, protocol, claims, conclusion } = result;
      const judged = results.filter(({ value }) => value && !value.error);
      const today = new Map(judged.map(({ id, value }) => [id, value?.tried]));
      // The contracts in which the migration still waives something.
      const unrecorded = judged
        .filter(({ value }) => value?.report.findings.some((finding) => finding.migration === migration.id))
        .map(({ contract }) => contract);
      const found = protocol.cases.flatMap((tried) => {
        const mayBeRecorded = isAgainstGolden && !unrecorded.includes(contractNameOf(tried.id));
        return (today.has(tried.id) && differenceOf(tried, today.get(tried.id), mayBeRecorded)) || [];
      });
      if (found.length > 0) return { fault: `${file} is a trial of other outputs, as ${listed(found, 3, '; ')}` };
      const unverified = cases.filter((id) => !today.has(id) && !isElsewhere(id));
      const { provenance } = protocol;
      return { summary: { file, name, protocolDigest, provenance, claims, conclusion, cases, unverified } };
    },
  };
}

/** What a trial that could not start leaves in a file that its stdout was sent to. */
function isErrorReport({ version, verdict, errors }: ValueObject): boolean {
  return version === 1 && verdict === 'invalid' && Array.isArray(errors);
}

function flawOf(data: unknown): string | undefined {
  if (!isObject(data)) return 'is not valid JSON';
  if (data.dryRun || isErrorReport(data)) return 'is from a trial that made no call';
  if (data.prune) return 'is from `trial --prune`, which compares no candidate with its base';
  if (typeof data.version === 'number' && data.version > 1) return 'needs a later release of contract';
  if (schemaErrors('trial-result', data).length > 0 || !isIntact(data))
    return 'is a trial result that was damaged or edited';
  const { pairs, claims } = data as unknown as TrialResult;
  if (!pairs.every(({ valid }) => valid)) return 'is an incomplete trial result: some pairs are invalid';
  return claims.quality.status === 'refuted'
    ? 'is a trial that refutes the change: the consumer missed facts that it met with the base'
    : undefined;
}

function irrelevanceOf({ protocol: { cases } }: TrialResult, { migration, suite }: Citation): string | undefined {
  const contractOf = (name: string) => suite.contracts.find((loaded) => loaded.name === name)?.contract;
  const gone = cases.find(({ id }) => {
    const { contract, workload = '' } = parseCaseId(id);
    return !contractOf(contract)?.workloads.includes(workload);
  });
  if (gone && suite.errors.length === 0) return `is a trial of ${gone.id}, which is not a case here`;

  const covered = cases.filter((tried) => {
    const { contract: name, workload = '' } = parseCaseId(tried.id);
    const names = [name, contractOf(name)?.renamedFrom ?? name];
    return migration.cases.some((pattern) => names.some((other) => selectsCase(pattern, other, workload)));
  });
  if (covered.length === 0)
    return `is a trial of ${listed(cases.map(({ id }) => id))}, which this migration does not cover`;
  const allowsGrowth = migration.allow.some(({ rule }) => isBudgetRule(rule));
  if (allowsGrowth && covered.every(({ base, candidate }) => base === candidate))
    return 'is a trial of an output against itself, which says nothing about an increase';
  return undefined;
}

function differenceOf(tried: TriedCase, today: TriedCase | undefined, mayBeRecorded: boolean): string | undefined {
  if (!today) return `${tried.id} lacks one of its two outputs now`;
  const { base, candidate, workloadDigest } = today;
  if (workloadDigest !== tried.workloadDigest) return `the workload of ${tried.id} has changed since`;
  if (candidate !== tried.candidate) return `the candidate prints something else for ${tried.id} now`;
  const isRecorded = mayBeRecorded && base === candidate;
  return base === tried.base || isRecorded ? undefined : `the baseline of ${tried.id} is another one`;
}
