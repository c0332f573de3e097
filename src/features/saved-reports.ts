import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import picomatch from 'picomatch/posix.js';
import { mergeReports, type ReportFile } from '../judge/merge-shards.js';
import { InvalidInput, problemOf } from '../model/problem.js';
import type { Problem, Report } from '../model/schemas/report.js';
import { tryJson } from '../model/try-json.js';
import { isObject } from '../model/value.js';
import { mainFault, schemaErrors } from '../project/validate.js';

const NEXT = 'Pass what `contract check --report json=FILE` wrote.';

/** Merges the JSON reports in files, folders or globs. It never throws: what cannot be read makes the result `invalid`. */
export function mergeSavedReports(paths: readonly string[]): Report {
  const unreadable: Problem[] = [];
  const attempt = <T>(file: string, read: () => T[]): T[] => {
    try {
      return read();
    } catch (error) {
      unreadable.push({ ...problemOf(error), file });
      return [];
    }
  };
  if (paths.length === 0) unreadable.push({ message: `No report was named. ${NEXT}` });
  const files = paths
    .flatMap((path) => attempt(path, () => filesAt(path)))
    .flatMap((file) => attempt(file, (): ReportFile[] => [{ file, report: readReport(file) }]));
  return mergeReports(files, unreadable);
}

function filesAt(path: string): string[] {
  if (path === '-' || statSync(path, { throwIfNoEntry: false })?.isDirectory() === false) return [path];
  const { base, glob } = existsSync(path) ? { base: path, glob: '**/*.json' } : picomatch.scan(path);
  const names = glob && existsSync(base || '.') ? readdirSync(base || '.', { recursive: true, encoding: 'utf8' }) : [];
  const files = names.filter((name) => picomatch.isMatch(name, glob)).map((name) => join(base, name));
  if (files.length === 0) throw new InvalidInput(`There is no report here. ${NEXT}`);
  return files.sort();
}

export function readReport(file: string): Report {
  let data = tryJson(new TextDecoder().decode(readFileSync(file === '-' ? 0 : file)));
  if (data === undefined) throw new InvalidInput(`This file is not JSON, or is cut off. ${NEXT}`);
  if (isObject(data)) data = { warnings: [], migrations: [], unchecked: [], ...data };
  const fault = mainFault(schemaErrors('report', data));
  if (fault) throw new InvalidInput(`This is not a report: ${fault.cause ?? fault.message} ${NEXT}`);
  const { shard } = data as Report;
  if (shard && (shard.index < 1 || shard.index > shard.count))
    throw new InvalidInput(`There is no shard ${shard.index} of ${shard.count}. ${NEXT}`);
  return data as Report;
}
