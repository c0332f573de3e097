import { getInput, getMultilineInput } from '@actions/core';
import { parseShard, SHARD_SYNTAX } from '../model/options.js';
import type { Problem } from '../model/schemas/report.js';
import type { Settings } from './plan.js';

/** The Action's inputs. One that is wrong is an error, and reads as its default so that the error can be published. */
export function readSettings(): Settings & { errors: Problem[] } {
  const errors: Problem[] = [];
  const read = <T>(name: string, parse: (text: string) => T): T | undefined => {
    // A shell drops variables with a hyphen in their name.
    const text = getInput(name.replaceAll('-', '_'));
    try {
      return text === '' ? undefined : parse(text);
    } catch (error) {
      errors.push({
        message: `The input \`${name}\` is wrong: ${(error as Error).message}. Correct it in the workflow.`,
      });
      return undefined;
    }
  };
  const options = {
    root: read('root', String),
    base: read('base', String),
    cli: read('cli', String),
    cases: read('cases', (text) => text.split(/\s+/)),
    live: read('live', oneOf(['true', 'false'])) === 'true',
    repeat: read('repeat', count),
    jobs: read('jobs', count),
    shard: read('shard', shard),
  };
  const reports = getMultilineInput('reports');
  if (reports.length > 0 && options.shard)
    errors.push({ message: 'The inputs `shard` and `reports` belong in different jobs. Keep one.' });
  const matrix = Object.values(JSON.parse(getInput('matrix') || 'null') ?? {}).map((value) =>
    typeof value === 'string' ? value : JSON.stringify(value),
  );
  const labels = [process.env.GITHUB_JOB, ...matrix, options.root, options.cases?.join(' '), getInput('name')];
  return {
    options,
    reports,
    failOn: read('fail-on', oneOf(['fail', 'review'])) ?? 'fail',
    requireApproval: read('require-approval', oneOf(['none', 'migrations', 'review'])) ?? 'none',
    comment: read('comment', oneOf(['true', 'false'])) !== 'false',
    labels: labels.flatMap((label) => label || []),
    errors,
  };
}

function oneOf<const T extends string>(choices: readonly T[]): (text: string) => T {
  return (text) => {
    const choice = choices.find((other) => other === text.toLowerCase());
    if (!choice) throw new Error(`${text} is not one of ${choices.join(', ')}`);
    return choice;
  };
}

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`${text} is not a whole number, 1 or more`);
  return Number(text);
}

function shard(text: string): Settings['options']['shard'] {
  const part = parseShard(text);
  if (!part) throw new Error(`${text} is not ${SHARD_SYNTAX}`);
  return part;
}
