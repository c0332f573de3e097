import { isUtf8 } from 'node:buffer';
import { documentOf } from '../compare/decode.js';
import { digestOf } from '../compare/digest.js';
import { formatOf } from '../formats/document.js';
import { sizesOf } from '../measure/measure.js';
import { type Contract, type Reading, withDefaults } from '../model/contract.js';
import { detailLabel, detailOutputs, guardedAmong, type NamedOutput, STDERR } from '../model/outputs.js';
import { InvalidInput } from '../model/problem.js';
import type { WrittenContract } from '../model/schemas/contract.js';
import type { Lock, LockedCase } from '../model/schemas/lock.js';
import type { Units } from '../model/sizes.js';
import type { Capture, Snapshot } from '../model/snapshot.js';
import { type FileSource, parseJsonFile, type Tree } from './tree.js';
import { mainFault, schemaErrors } from './validate.js';

const REPAIR = 'Restore it from git, or record anew with `contract update --base REF` (or `--reset`).';

const LONGEST_STEM = 100;

export const APPLIED = 'golden/.applied';

export const lockPath = (name: string): string => `golden/${name}/contract.lock.json`;

export function outputPath(name: string, workload: string, reading: Reading): string {
  return `golden/${name}/${workload}.${formatOf(reading).extensions[0]}`;
}

/** No workload's name holds a `+`, so a further output's file can never be another workload's. */
function detailPath(name: string, workload: string, { contract }: NamedOutput, index: number): string {
  return outputPath(name, `${workload}+${detailLabel(index)}`, contract);
}

/** As in `small+stderr.txt` and `small+file+docs+guide.md`. A `~` marks where an extension was added. */
function guardedPath(name: string, workload: string, output: NamedOutput): string {
  const { contract } = output;
  if (output.name === STDERR) return outputPath(name, `${workload}+${STDERR}`, contract);
  const ending = `.${formatOf(contract).extensions[0]}`;
  const isPlain = output.name.endsWith(ending);
  const stem = isPlain ? output.name.slice(0, -ending.length) : output.name;
  const portable = stem
    .replace(/[^\w./-]+/g, '_')
    .replaceAll('/', '+')
    .slice(0, LONGEST_STEM);
  const mark = portable.replaceAll('+', '/') === stem && !stem.includes('+') ? '' : `~${digestOf(stem).slice(-8)}`;
  return outputPath(name, `${workload}+file+${portable}${mark}${isPlain ? '' : '~'}`, contract);
}

/** The contracts that have a lock. */
export function recordedNames(tree: Tree): string[] {
  return tree
    .list('golden')
    .map(({ name }) => name)
    .filter((name) => tree.list(`golden/${name}`).some((entry) => entry.name === 'contract.lock.json'));
}

export function appliedMigrations(tree: Tree): Set<string> {
  return new Set(tree.list(APPLIED).map(({ name }) => name));
}

export function readLock(tree: FileSource, name: string): Lock | undefined {
  const file = lockPath(name);
  const bytes = tree.read(file);
  if (!bytes) return undefined;
  const lock = parseJsonFile(bytes, file, REPAIR) as Lock;
  if (lock?.version > 1)
    throw new InvalidInput(`The lock has format version ${lock.version}. Upgrade contract to read it.`, { file });
  const fault = mainFault(schemaErrors('lock', lock));
  if (fault)
    throw new InvalidInput(`The lock is damaged. ${fault.cause ?? fault.message} ${REPAIR}`, {
      file,
    });
  return lock;
}

export function lockedCase(lock: Lock | undefined, workload: string): LockedCase | undefined {
  return lock && Object.hasOwn(lock.cases, workload) ? lock.cases[workload] : undefined;
}

export function readSnapshot(
  tree: FileSource,
  name: string,
  workload: string,
  written: WrittenContract,
  locked: LockedCase,
): Snapshot {
  const contract = withDefaults(written);
  const file = outputPath(name, workload, contract);
  const { capture, isIntact } = readIntact(tree, file, locked, contract);
  const outputs = detailOutputs(contract).map((output, index) => {
    const entry = locked.details?.[index];
    return [output.name, entry ? readCapture(tree, detailPath(name, workload, output, index), entry).capture : null];
  });
  for (const output of guardedAmong(contract, Object.keys(locked.outputs ?? {}))) {
    const entry = { exit: 0, stdoutDigest: locked.outputs?.[output.name] ?? '' };
    outputs.push([output.name, readIntact(tree, guardedPath(name, workload, output), entry, output.contract).capture]);
  }
  const measured = isIntact
    ? { format: contract.format, tokenizer: contract.tokenizer, sizes: locked.sizes }
    : undefined;
  return { ...capture, measured, outputs: Object.fromEntries(outputs) };
}

function readIntact(
  tree: FileSource,
  file: string,
  entry: Parameters<typeof readCapture>[2],
  contract: Contract,
): ReturnType<typeof readCapture> {
  const { capture, isIntact } = readCapture(tree, file, entry);
  // `update` records nothing that is broken, so this was edited or merged by hand.
  if (!isIntact && (!documentOf(capture, contract) || /^<{7} /m.test(capture.stdout))) {
    throw new InvalidInput(`The golden file is not the recorded ${contract.format} any more. ${REPAIR}`, { file });
  }
  return { capture, isIntact };
}

function readCapture(
  tree: FileSource,
  file: string,
  { exit, stdoutDigest }: Pick<LockedCase, 'exit' | 'stdoutDigest'>,
): { capture: Capture; isIntact: boolean } {
  const bytes = tree.read(file);
  if (!bytes) throw new InvalidInput(`The golden file is missing. ${REPAIR}`, { file });
  if (!isUtf8(bytes)) throw new InvalidInput(`The golden file is not UTF-8. ${REPAIR}`, { file });
  const text = bytes.toString();
  if (digestOf(bytes) === stdoutDigest) return { capture: { stdout: text, exit }, isIntact: true };
  // A checkout or an editor may have changed the line ends or added a byte order mark.
  const unmarked = text.replace(/^\ufeff/, '');
  const restored = [unmarked, unmarked.replaceAll('\r\n', '\n'), unmarked.replace(/\r?\n/g, '\r\n')].find(
    (form) => digestOf(form) === stdoutDigest,
  );
  return { capture: { stdout: restored ?? unmarked, exit }, isIntact: restored !== undefined };
}

/** What records a snapshot: its files, and its entry in the lock. */
export function recordOf(
  name: string,
  workload: { name: string; digest: string; units?: Units },
  contract: Contract,
  snapshot: Snapshot,
): { files: Map<string, string>; locked: LockedCase } {
  const files = new Map([[outputPath(name, workload.name, contract), snapshot.stdout]]);
  const details = detailOutputs(contract).map((output, index) => {
    const detail = snapshot.outputs?.[output.name];
    if (!detail) return null;
    files.set(detailPath(name, workload.name, output, index), detail.stdout);
    return { exit: detail.exit ?? 0, stdoutDigest: digestOf(detail.stdout) };
  });
  const guarded = guardedAmong(contract, Object.keys(snapshot.outputs ?? {})).map((output) => {
    const text = snapshot.outputs?.[output.name]?.stdout ?? '';
    files.set(guardedPath(name, workload.name, output), text);
    return [output.name, digestOf(text)];
  });
  const locked = {
    exit: snapshot.exit ?? 0,
    workloadDigest: workload.digest,
    stdoutDigest: digestOf(snapshot.stdout),
    sizes: sizesOf(snapshot, contract),
    ...(workload.units !== undefined && { units: workload.units }),
    ...(details.length > 0 && { details }),
    ...(guarded.length > 0 && { outputs: Object.fromEntries(guarded) }),
  };
  return { files, locked };
}

/** Every file that a lock answers for. */
export function recordedFiles(name: string, lock: Lock): string[] {
  const contract = withDefaults(lock.contract);
  const outputs = Object.entries(lock.cases).flatMap(([workload, locked]) => [
    outputPath(name, workload, contract),
    ...detailOutputs(contract).map((output, index) => detailPath(name, workload, output, index)),
    ...guardedAmong(contract, Object.keys(locked.outputs ?? {})).map((output) => guardedPath(name, workload, output)),
  ]);
  return [lockPath(name), ...outputs];
}
