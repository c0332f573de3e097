import { InvalidInput } from './problem.js';
import { formatNumber } from './wording.js';

/** What the tool refuses to go past, so that no input can exhaust its stack or memory. */
export const LIMITS = {
  outputBytes: 64 * 1024 * 1024,
  /** In which one case within the other limits fits. */
  heapBytes: 1200 * 1024 * 1024,
  /** A larger output is only read as JSON or as text, since the other formats take several times as long. */
  largeBytes: 16 * 1024 * 1024,
  jsonDepth: 512,
  jsonValues: 6_000_000,
  /** An object or list takes the memory of this many values, and a number that a double would round of that many. */
  valuesPerContainer: 3,
  valuesPerExactNumber: 5,
  /** Of a changed list or text. */
  comparedItems: 2_000_000,
  /** That one selector reaches. */
  places: 1_000_000,
  /** Between two outputs, or between an output and its schema. */
  differences: 1_000_000,
  /** A required value that is lost takes the memory of this many differences. */
  differencesPerLoss: 2,
  yamlBytes: 1024 * 1024,
  yamlDepth: 100,
  /** In one map. */
  yamlKeys: 10_000,
  yamlAliases: 1000,
  patternInstructions: 5000,
  /** For a selector, pattern or schema on one output. */
  seconds: 5,
  secondsPerMegabyte: 3,
  stderrBytes: 4096,
} as const;

/** A location takes memory for each of its steps, so a deep one counts as several. */
export function weightOf(location: readonly unknown[]): number {
  return 1 + (location.length >> 5);
}

/** The error for a count past its limit, as in "The list has more than 2,000,000 items". */
export function tooMany(subject: string, limit: number, things: string): InvalidInput {
  return new InvalidInput(`${subject} more than ${formatNumber(limit)} ${things}. Use a smaller workload.`);
}

export function checkDifferences(count: number): void {
  if (count > LIMITS.differences)
    throw tooMany('The output differs from its baseline or its contract in', LIMITS.differences, 'places');
}
