import { detectReading, evidentFormat, formatByExtension } from '../../formats/detect.js';
import { HELP_PAGE, isStructured, PLAIN_TEXT } from '../../formats/document.js';
import { type Contract, isAbsence, type Reading, readingOf } from '../../model/contract.js';
import { STDERR } from '../../model/outputs.js';
import { InvalidInput } from '../../model/problem.js';
import type { Capture, Snapshot } from '../../model/snapshot.js';
import { listed } from '../../model/wording.js';
import { HEADROOM, type Inference, inferContract } from '../inference/infer.js';
import { allEqual, type Runs } from '../inference/proposal.js';
import type { Circumstances } from '../inference/shapes.js';
import { hashesOnlyItsBuild } from './build-hash.js';

/** What a command's runs suggest for each of its outputs. */
export interface CommandInference extends Inference {
  exit: Contract['exit'];
  stderr?: Inference;
  /** Written as comments, since only the maintainer knows which of them a consumer reads. */
  files: [path: string, Inference][];
}

const MOST_FILES = 5;

const isBlank = ({ stdout }: Capture): boolean => stdout.trim() === '';

const textsOf = (samples: Runs<Capture>[]): string[] =>
  samples.flatMap(({ outputs }) => outputs.map(({ stdout }) => stdout));

/** `inherited` has the call, and what the defaults give. `format` is that of stdout, if it is known. */
export function inferCommand(
  samples: Runs<Snapshot>[],
  inherited: Contract,
  circumstances: Circumstances,
  format?: string,
): CommandInference {
  const exit = exitOf(samples);
  const warnings: string[] = [];
  const ofOutput = (name: string, readingFor: (texts: string[]) => Reading): Inference | undefined => {
    const own = samples.map(({ workload, outputs }) => ({
      workload,
      outputs: outputs.map((run) => run.outputs?.[name]),
    }));
    if (!own.every((each): each is Runs<Capture> => each.outputs.every((capture) => capture && !capture.aborted)))
      return undefined;
    if (own.every(({ outputs }) => outputs.every(isBlank))) return undefined;
    try {
      const reading = { ...readingFor(textsOf(own)), tokenizer: inherited.tokenizer, volatile: [] };
      const inference = inferContract(own, reading, circumstances);
      // A new warning is no loss.
      return { ...inference, require: inference.require.filter(({ value }) => !isAbsence(value)) };
    } catch (error) {
      if (!(error instanceof InvalidInput)) throw error;
      warnings.push(`${name} is not UTF-8 text, so it is not guarded.`);
      return undefined;
    }
  };

  let stderr = ofOutput(STDERR, stderrReading);
  if (stderr && !stderr.isSteady && exit === 0) {
    stderr = undefined;
    warnings.push('What the command writes to stderr differs from run to run, so it is not guarded.');
  }
  const written = Object.keys(samples[0]?.outputs[0].outputs ?? {}).filter((name) => name !== STDERR);
  const files = written.slice(0, MOST_FILES).flatMap((name): CommandInference['files'] => {
    const inference = ofOutput(name, (texts) => fileReading(name, texts));
    return inference ? [[name, inference]] : [];
  });
  if (written.length > 0)
    warnings.push(
      `The command wrote ${listed(written)}. To guard a file, keep its entry under \`files\`, without the #.`,
    );

  const inference = inferStdout(samples, inherited, circumstances, format, Boolean(stderr) || typeof exit === 'object');
  const ofStderr = stderr?.warnings.map((warning) => `stderr: ${warning}`) ?? [];
  const digests = hashesOnlyItsBuild(inherited.args, textsOf(samples)) ? [] : inference.digests;
  return { ...inference, digests, exit, stderr, files, warnings: [...inference.warnings, ...ofStderr, ...warnings] };
}

/** On an error path, stdout may be empty whatever its format. */
function inferStdout(
  samples: Runs<Capture>[],
  inherited: Contract,
  circumstances: Circumstances,
  format: string | undefined,
  hasErrorPath: boolean,
): Inference {
  const infer = (some: Runs<Capture>[], reading: Reading): Inference => {
    const { tokenizer, volatile } = inherited;
    return inferContract(some, { ...reading, tokenizer, volatile }, circumstances);
  };
  const silent = samples.filter(
    ({ outputs }) => hasErrorPath && outputs.every((run) => isBlank(run) && run.exit !== 0),
  );
  const others = samples.filter((sample) => !silent.includes(sample));
  const reading = detectReading(textsOf(others), inherited.args, format);
  if (silent.length === 0) return infer(samples, reading);
  if (!isStructured(reading) || (others.length === 0 && !format))
    return infer(samples, detectReading(textsOf(samples), inherited.args, format));
  if (others.length === 0) return { ...infer(samples, PLAIN_TEXT), ...readingOf(reading), require: [] };
  const { maxTokens, ...inference } = infer(others, reading);
  const room = Object.fromEntries(silent.map(({ workload }) => [workload, HEADROOM.tokens]));
  return { ...inference, maxTokens: typeof maxTokens === 'number' ? maxTokens : { ...maxTokens, ...room } };
}

/** A message such as `error: no such task` only looks like a key with its value. */
function stderrReading(texts: string[]): Reading {
  const reading = detectReading(texts);
  const isSure = reading.format === HELP_PAGE.format || texts.every((text) => evidentFormat(text));
  return isSure ? reading : PLAIN_TEXT;
}

function fileReading(name: string, texts: string[]): Reading {
  const { name: format = '' } = formatByExtension(name) ?? {};
  return format && !isStructured({ format }) ? { format } : detectReading(texts);
}

function exitOf(samples: Runs<Capture>[]): Contract['exit'] {
  const codes = samples.map(({ workload, outputs }): [string, number] => {
    const exits = [...new Set(outputs.map(({ exit }) => exit ?? 0))];
    if (exits.length === 1) return [workload, exits[0] as number];
    throw new InvalidInput(
      `The command exits with ${exits.join(' or ')} on ${workload}. A contract needs one code for each workload.`,
    );
  });
  return allEqual(codes.map(([, code]) => code)) ? (codes[0]?.[1] ?? 0) : Object.fromEntries(codes);
}
