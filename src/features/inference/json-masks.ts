import { generalPathOf } from '../../model/location.js';
import { equalValues } from '../../model/value.js';
import { listed, wordsOfKey } from '../../model/wording.js';
import { pathsFor } from './paths.js';
import { inferPatterns } from './patterns.js';
import { type CutLine, cutLine, pairLines } from './pieces.js';
import type { Masks } from './proposal.js';
import { type Circumstances, couldBeMeasured, isDate, isNow, REASONS, TOKEN } from './shapes.js';
import { keyOf, type Spot } from './spots.js';

const TIMING_KEY = /\b(duration|elapsed|took|latency|uptime|runtime|time|timing)s?\b|^(ms|millis|seconds|secs)$/;
const SETTING_KEY = /\b(max|min|limit|budget|timeout|interval|default|estimated?|minutes|hours|days)\b/;
const AGE_KEY = /\bage (ms|s|seconds|minutes|hours|days)$|\b(seconds|minutes|hours|days) (ago|since)\b/;
const LISTS_PACKAGES = /dep(s|endenc)|packages|plugins|modules/i;
const MOST_SUGGESTIONS = 3;

/** The masks for a JSON output: a path for a whole value, a pattern for a part of a longer string. */
export function jsonMasks(spots: Spot[], circumstances: Circumstances): Masks {
  const whole = new Map<Spot, string>();
  const linesOf = new Map<Spot, CutLine[]>();
  for (const spot of spots) {
    // Another package may happen to have the same version.
    const isAboutOthers = spot.location.some((step) => LISTS_PACKAGES.test(String(step)));
    const lines = linesIn(spot, isAboutOthers ? { ...circumstances, version: undefined } : circumstances);
    const reason = lines ? reasonForWholeString(lines) : reasonForValue(spot, circumstances);
    if (reason) whole.set(spot, reason);
    else if (lines) linesOf.set(spot, lines);
  }
  const { patterns, unmasked } = inferPatterns([...linesOf.values()].flat(), circumstances);
  for (const [spot, lines] of linesOf) {
    const differs = lines.some((line) => unmasked.has(line) && new Set(line.versions).size > 1);
    if (differs) whole.set(spot, REASONS.differs);
  }

  const paths = [...pathsFor(new Set(whole.keys()), spots)];
  const lookalikes = new Set(spots.filter((spot) => !whole.has(spot) && looksVolatile(spot)));
  return {
    volatile: [...paths.map(([value, spot]) => ({ value, note: whole.get(spot) })), ...patterns],
    suggested: [...pathsFor(lookalikes, spots).keys()]
      .slice(0, MOST_SUGGESTIONS)
      .map((value) => ({ value, note: 'looks like a time, but was the same in every run' })),
    warnings: [
      ...warning(spots, 'open', 'The items differ from run to run, so they are not compared'),
      ...warning(
        spots,
        'erratic',
        'A value is absent, empty or of another type in some runs, so it is not required, and `check` will ask for a review when it flips',
      ),
    ],
  };
}

function warning(spots: Spot[], kind: Spot['kind'], text: string): string[] {
  const paths = new Set(spots.filter((spot) => spot.kind === kind).map(({ location }) => generalPathOf(location)));
  return paths.size > 0 ? [`${text}: ${listed([...paths])}.`] : [];
}

function linesIn({ kind, values, location }: Spot, circumstances: Circumstances): CutLine[] | undefined {
  if (kind !== 'scalar' || typeof values[0] !== 'string' || values.every(isAmount)) return undefined;
  const key = wordsOfKey(keyOf(location));
  return pairLines(values as string[])?.map((versions) => cutLine(versions, key, circumstances));
}

/** A string that is one value, such as an id or a time with its zone, and not a sentence, a path or an address. */
function reasonForWholeString([line, another]: CutLine[]): string | undefined {
  if (!line || another) return undefined;
  const stable = line.pieces.map(({ reason, versions }) => (reason ? '' : versions[0])).join('');
  const isOneValue = !/[\s/]/.test(stable) || !/\p{Ll}/u.test(stable);
  return isOneValue ? line.pieces.find(({ reason }) => reason)?.reason : undefined;
}

function reasonForValue({ kind, values, location }: Spot, circumstances: Circumstances): string | undefined {
  if (kind === 'open') return 'its items differ from run to run';
  const [first] = values;
  if (isAmount(first)) {
    const key = wordsOfKey(keyOf(location));
    if (isNow(String(Math.floor(Number(first))), circumstances) || AGE_KEY.test(key)) return REASONS.clock;
    const unit = /\b(ns|us|ms)$/.exec(key)?.[0] ?? (/\b(millis\w*|took)$/.test(key) ? 'ms' : 's');
    if (isTimingKey(key) && couldBeMeasured(`${first}${unit}`, circumstances)) return REASONS.duration;
  }
  return kind === 'erratic' || values.some((value) => !equalValues(value, first)) ? REASONS.differs : undefined;
}

/** A format without types holds its numbers as text. */
const isAmount = (value: unknown): boolean =>
  typeof value === 'number' ||
  (typeof value === 'string' && /^\d+(\.\d+)?$/.test(value) && !/^\d{8}$|^\d{14}$/.test(value));

function isTimingKey(key: string): boolean {
  return TIMING_KEY.test(key) && !SETTING_KEY.test(key);
}

function looksVolatile({ values: [value], location }: Spot): boolean {
  if (typeof value === 'number') return isTimingKey(wordsOfKey(keyOf(location)));
  return typeof value === 'string' && value.length < 40 && isDate(value.match(TOKEN)?.[0] ?? '');
}
