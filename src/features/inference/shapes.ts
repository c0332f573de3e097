// The shapes that volatile values take. Each pattern means the same to RE2 and to JavaScript.

import { hostname } from 'node:os';

const WEEKDAY = '(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? ';

const DATES = [
  String.raw`\d{4}-\d\d-\d\d[T ]\d\d:[\d:.,+-]*[\dZ]`,
  String.raw`\d{4}[-/]\d\d[-/]\d\d`,
  String.raw`\d\d?/\d\d?/\d{4}`,
  String.raw`${WEEKDAY}\w{3} +\d\d? [\d:]{8}(?: [A-Z]+)? \d{4}`,
  String.raw`(?:${WEEKDAY})?(?:\d\d? [A-Z][a-z]{2,8}|[A-Z][a-z]{2,8} +\d\d?),? \d{4}`,
];
const CLOCK = String.raw`\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:\W?[AP]M)?`;
const DAY_OF_YEAR = String.raw`(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) +\d\d?\b`;
const UUID = '[0-9a-f]{8}-[0-9a-f-]{27}';
const AGE = String.raw`\d+ ?[a-z]+ ago`;
const DURATION = String.raw`\d[\d.]* ?(?:[nµum]?s|sec\w*)\b`;
const VERSION = String.raw`v?\d+\.\d+\.\d+(?:[-+][\w.]*\w)?`;
const NUMBER = String.raw`-?\d+(?:[.,]\d+)*`;
const WORD = String.raw`[\w-]+`;

/** These say what they are, so a mask for one needs no label. */
export const SELF_EVIDENT = [...DATES, DAY_OF_YEAR, CLOCK, UUID, AGE];

/** Narrowest first. */
const SHAPES = [
  ...SELF_EVIDENT,
  DURATION,
  VERSION,
  NUMBER,
  '[0-9a-f]{8,}',
  String.raw`[\w+/-]{16,}`,
  WORD,
  String.raw`\S+`,
  '.+',
];
const WHOLE = new Map(SHAPES.map((shape) => [shape, new RegExp(`^(?:${shape})$`)]));

const has = (shape: string, text: string): boolean => WHOLE.get(shape)?.test(text) ?? false;

/** Cuts a line into values, words, runs of space and single marks. */
export const TOKEN = new RegExp(
  [...SELF_EVIDENT, DURATION, `(?:${VERSION}|${NUMBER})(?![\\w-])`, WORD, String.raw`\s+`, '[^]'].join('|'),
  'gu',
);

export function shapesOf(versions: string[]): string[] {
  return SHAPES.filter((shape) => versions.every((text) => has(shape, text)));
}

/** What was true while the command ran. */
export interface Circumstances {
  now: number;
  longestRunMs: number;
  /** Of the package that holds the program. */
  version?: string;
}

export const REASONS = {
  differs: 'differs from run to run',
  clock: 'the current date or time',
  duration: 'a duration',
  machine: 'the name of this machine',
  version: "the package's version",
} as const;

export type Reason = (typeof REASONS)[keyof typeof REASONS];

const MINUTE = 60_000;
/** Today in any time zone. */
const NEAR = 36 * 60 * MINUTE;
const MILLISECONDS: Record<string, number> = { ns: 1e-6, µs: 1e-3, us: 1e-3, ms: 1 };

export function isDate(token: string): boolean {
  return DATES.some((shape) => has(shape, token));
}

export function isNow(token: string, { now }: Circumstances): boolean {
  const isNear = (time: number, margin = NEAR): boolean => Math.abs(time - now) < margin;
  const today = new Date(now).toISOString().slice(0, 10);
  if (/^\d{10}(\d{3})?$/.test(token)) return isNear(Number(token.padEnd(13, '0')));
  if (has(DAY_OF_YEAR, token)) return isNear(Date.parse(`${token} ${today.slice(0, 4)} UTC`));
  if (has(CLOCK, token)) return isNear(Date.parse(`${today} ${token} UTC`), 5 * MINUTE);
  if (isDate(token) && isNear(Date.parse(token))) return true;
  return token.includes(today) || new RegExp(`(?<![\\da-f])${today.replaceAll('-', '')}`).test(token);
}

/** A duration that the command measured cannot be longer than its run; a longer one is a setting or data. */
export function couldBeMeasured(token: string, { longestRunMs }: Circumstances): boolean {
  const unit = /[nµum]s$/.exec(token)?.[0] ?? '';
  return has(DURATION, token) && Number.parseFloat(token) * (MILLISECONDS[unit] ?? 1000) <= longestRunMs;
}

const TIMING_LABEL = /(\b(took|elapsed|duration|latency|uptime|runtime|time|in)\b\W*|\()$/i;
const HOST_LABEL = /\b(host|machine|node) ?(name)?\W*$/i;
const OTHER_VERSION = /(schema|protocol|api|format|spec|min\w*|max\w*|require\w*)\W*(version)?\W*$/i;

/** Why a token that was the same in every run will not stay so. `label` is the text before it. */
export function reasonToChange(token: string, label: string, circumstances: Circumstances): Reason | undefined {
  if (HOST_LABEL.test(label) && token === hostname().split('.')[0] && token !== 'localhost') return REASONS.machine;
  if (!/\d/.test(token)) return undefined;
  if (isNow(token, circumstances) || has(AGE, token)) return REASONS.clock;
  if (couldBeMeasured(token, circumstances) && TIMING_LABEL.test(label)) return REASONS.duration;
  return token.replace(/^v/, '') === circumstances.version && !OTHER_VERSION.test(label) ? REASONS.version : undefined;
}
