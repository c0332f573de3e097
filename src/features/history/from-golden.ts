import { selectsCase } from '../../judge/waive.js';
import { sizesOf } from '../../measure/measure.js';
import { parseCaseId } from '../../model/case-id.js';
import { guardedAmong } from '../../model/outputs.js';
import { problemOf } from '../../model/problem.js';
import { canonicalJson } from '../../model/value.js';
import { type Commit, filesAt, type StoredFiles } from '../../project/commits.js';
import { APPLIED } from '../../project/golden.js';
import { loadMigration, MIGRATIONS } from '../../project/migrations.js';
import type { Project } from '../../project/project.js';
import { type HistoricCase, predecessorOf, type Records, readRecords, sourceOf } from './records.js';
import { type CaseStep, entryFor, type HistoryEntry, noteOf } from './result.js';
import type { Watch } from './watch.js';

export const RECORD_FOLDERS = ['golden', MIGRATIONS];

const casesIn = (records: Records): HistoricCase[] => [...records.values()].flatMap(({ cases }) => cases);

/** What each commit did to golden/. Nothing is checked out or run. */
export async function* historyFromGolden(
  project: Project,
  commits: readonly Commit[],
  watch: Watch,
): AsyncGenerator<HistoryEntry> {
  const start = commits[0]?.parent;
  let files: StoredFiles = start ? await filesAt(project, start, RECORD_FOLDERS, new Map()) : new Map();
  let { records } = readRecords(files, new Map());
  for (const recorded of casesIn(records)) watch.advance(recorded.id, recorded);

  for (const commit of commits) {
    const entry = entryFor(commit);
    const next = await filesAt(project, commit.hash, RECORD_FOLDERS, files);
    const read = readRecords(next, records);
    entry.notes.push(...read.notes);
    addCases(entry, casesIn(records), casesIn(read.records), watch);
    addMigrations(entry, files, next);
    [files, records] = [next, read.records];
    yield entry;
  }
}

function addCases(entry: HistoryEntry, before: HistoricCase[], after: HistoricCase[], watch: Watch): void {
  const [earlier, kept] = [new Map(before.map((old) => [old.id, old])), new Set(after.map(({ id }) => id))];
  const removed = new Set(before.filter(({ id }) => !kept.has(id)));
  const step = (id: string, old?: HistoricCase, now?: HistoricCase): void => {
    const renamedFrom = old && old.id !== id ? old.id : undefined;
    if (renamedFrom) watch.rename(renamedFrom, id);
    else if (old && now && isSameOutput(old, now)) return;
    const { lost, gained } = watch.advance(id, now);
    entry.lost.push(...lost);
    entry.gained.push(...gained);
    entry.cases.push({
      id,
      renamedFrom,
      before: old?.sizes ?? null,
      sizes: now?.sizes ?? null,
      outputs: outputSteps(old, now),
    });
  };
  for (const now of after) {
    const old = earlier.get(now.id) ?? predecessorOf(now, [...removed]);
    if (old) removed.delete(old);
    step(now.id, old, now);
  }
  for (const old of removed) step(old.id, old);
}

function outputSteps(old?: HistoricCase, now?: HistoricCase): CaseStep['outputs'] {
  const outputsOf = ({ contract, snapshot: { outputs = {} } }: HistoricCase) =>
    guardedAmong(contract, Object.keys(outputs)).flatMap(({ name, contract }) => {
      const capture = outputs[name];
      return capture ? [[name, { text: capture.stdout, sizes: sizesOf(capture, contract) }] as const] : [];
    });
  const [before, after] = [new Map(old && outputsOf(old)), new Map(now && outputsOf(now))];
  const steps = [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => before.get(name)?.text !== after.get(name)?.text)
    .map((output) => ({ output, before: before.get(output)?.sizes ?? null, sizes: after.get(output)?.sizes ?? null }));
  return steps.length > 0 ? steps : undefined;
}

function isSameOutput(left: HistoricCase, right: HistoricCase): boolean {
  const textsOf = ({ snapshot, sizes }: HistoricCase): string =>
    canonicalJson([sizes, snapshot.stdout, Object.values(snapshot.outputs ?? {}).map((output) => output?.stdout)]);
  return left === right || textsOf(left) === textsOf(right);
}

/** A migration is shown where it was written, and where it was applied if that came later. */
function addMigrations(entry: HistoryEntry, before: StoredFiles, after: StoredFiles): void {
  const known = new Set([...before].filter(([path]) => !after.has(path)).map(([, { blob }]) => blob));
  for (const [file, { blob }] of after) {
    const [, name] = file.startsWith(`${MIGRATIONS}/`) ? (/\/([^./][^/]*)\.ya?ml$/i.exec(file) ?? []) : [];
    const isNew = (path: string): boolean => after.has(path) && !before.has(path);
    if (!name || known.has(blob) || !(isNew(file) || isNew(`${APPLIED}/${name}`))) continue;
    try {
      const { id, reason, cases } = loadMigration(sourceOf(after), { name, file });
      entry.migrations.push({ id, reason, cases });
    } catch (error) {
      entry.notes.push(noteOf(problemOf(error)));
    }
  }
}

/** `tasks.list.json` also answers to `tasks.list` and `tasks`, the command and the file that it comes from. */
function isNamed(patterns: readonly string[], id: string): boolean {
  const { contract, workload = '' } = parseCaseId(id);
  const names = contract.split('.').map((_, last, words) => words.slice(0, last + 1).join('.'));
  return patterns.some((pattern) => names.some((name) => selectsCase(pattern, name, workload)));
}

/** The entries without the cases that no filter names. A renamed case answers to each of its names. */
export function onlyCases(entries: readonly HistoryEntry[], filters: readonly string[]): HistoryEntry[] {
  const steps = entries.flatMap(({ cases }) => cases);
  const wanted = new Set(steps.map(({ id }) => id).filter((id) => isNamed(filters, id)));
  for (const { id, renamedFrom } of [...steps, ...steps.toReversed()])
    if (renamedFrom && (wanted.has(id) || isNamed(filters, renamedFrom) || wanted.has(renamedFrom)))
      wanted.add(id).add(renamedFrom);
  return entries.map((entry) => ({
    ...entry,
    cases: entry.cases.filter(({ id }) => wanted.has(id)),
    lost: entry.lost.filter((sighting) => wanted.has(sighting.case)),
    gained: entry.gained.filter((sighting) => wanted.has(sighting.case)),
    migrations: entry.migrations.filter(({ cases }) => [...wanted].some((id) => isNamed(cases, id))),
  }));
}
