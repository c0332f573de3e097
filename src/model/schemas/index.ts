import { ContractFileSchema } from './contract.js';
import { LockSchema } from './lock.js';
import { MigrationSchema } from './migration.js';
import { ReportSchema } from './report.js';
import { TrialSchema } from './trial.js';
import { TrialResultSchema } from './trial-result.js';
import { WorkloadSchema } from './workload.js';

/** Every file format. The build turns each into a JSON Schema file and a compiled validator. */
export const SCHEMAS = {
  contract: ContractFileSchema,
  workload: WorkloadSchema,
  migration: MigrationSchema,
  lock: LockSchema,
  report: ReportSchema,
  trial: TrialSchema,
  'trial-result': TrialResultSchema,
};

export type FileKind = keyof typeof SCHEMAS;

export type FileContent<Kind extends FileKind> = (typeof SCHEMAS)[Kind]['static'];
