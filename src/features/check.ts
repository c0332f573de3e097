import type { CheckOptions } from '../model/options.js';
import { invalidReport } from '../model/report.js';
import type { Report } from '../model/schemas/report.js';
import { runGate } from '../pipeline/gate.js';
import { loadSuite } from '../pipeline/suite.js';

/** Runs the gate. It never throws: what could not be checked is in the report, as `invalid`. */
export async function check(options: CheckOptions = {}): Promise<Report> {
  try {
    return (await runGate(await loadSuite(options), options)).report;
  } catch (error) {
    return invalidReport(error);
  }
}
