// How dates and numbers are written, and the ways in which a value can change its form.

import { withEntities } from '../model/wording.js';

const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:[a-z]{0,3}(?:ary|ber)|ch|il|e|y|ust|uary)?';
const WEEKDAY = '(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)(?:[a-z]{0,3}day)?';
const ZONE = String.raw`(?:Z| ?[+-]\d\d:?\d\d| (?:UTC|GMT|[A-Z]{1,2}[SD]T|CET)(?:[+-]\d{4})?)`;
const CLOCK = String.raw`\d\d?:\d\d(?::\d\d(?:[.,]\d{1,9})?)?(?:\s?[AP]M)?${ZONE}?`;
const DAY = String.raw`(?:\d\d?[ -]${MONTH}(?:[ -]\d{4})?|${MONTH} {1,2}\d\d?(?!\d)(?:,? {1,2}\d{4})?)`;

export const DATE = [
  String.raw`(?:\d{4}[-/]\d\d[-/]\d\d|\d\d?/\d\d?/(?:\d\d){1,2}|\d\d\.\d\d\.\d{4})(?:(?:T|,? )${CLOCK})?`,
  String.raw`(?:${WEEKDAY},? )?${DAY}(?:,? ${CLOCK}(?: \d{4}${ZONE}?)?)?`,
  String.raw`(?=\d\d:\d\d:\d\d)${CLOCK}`,
].join('|');
export const UUID = String.raw`[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}`;
// biome-ignore lint/suspicious/noControlCharactersInRegex: escape codes start with one
export const ESCAPE_CODE = /\u001b(?:\[[\d;?]*[a-zA-Z]|\][^\u0007\u001b]*(?:\u0007|\u001b\\))/g;

const WHOLE_DATE = new RegExp(`^(?:${DATE})$`);
const WHOLE_UUID = new RegExp(`^${UUID}$`);
const NUMERAL =
  /^([$€£]?)([-+]?(?:\d{1,3}(?:[,_]\d{3})+|\d+)(?:\.(\d+))?(?:e[-+]?\d+)?|0x[\da-f]+) ?([a-zµ%]{1,12})?$/i;
const DURATION = /^(?:\d[\d.]* ?(?:[nµum]?s|m|h|d|sec|min|hour)[a-z]* ?)+$/;
const AGE = /\bago$|^(just now|now|today|yesterday)$/i;
const PRERELEASE = /^[-.]?(alpha|beta|rc|dev|pre|snapshot|next|canary|nightly|[ab]\d)/i;
const ELLIPSIS = /…|\.{3}/;
const PLACEHOLDER =
  /^(-+|[—?…]|\.{3}|\*{3,}|n\/a|null|undefined|nan|\[object \w+\]|[<[(](nil|none|redacted|omitted)[>\])])$/i;
const TRUTHS = [/^(true|yes|on|y|t|enabled|1|✓|✔)$/i, /^(false|no|off|n|f|disabled|0|✗|✖)$/i];
/** What a value is, and the least that it must keep to stay so. */
const RIGID_KINDS: [name: string, is: RegExp, stays: RegExp][] = [
  ['UUID', new RegExp(`^${UUID}$`), new RegExp(UUID)],
  ['URL', /^[a-z]+:\/\/\S+$/, /:\/\//],
  ['version', /^v?\d+\.\d+\.\d/, /\d\.\d/],
  ['number', /^-?\d[\d.]*$/, /\d/],
];
const LONGEST_VALUE = 2000;

/** What one unit of size or time is to another. */
const UNIT_FACTORS = [100, 60, 3600, 86_400, 1e3, 1e6, 1e9, 2 ** 10, 2 ** 20, 2 ** 30].flatMap((by) => [by, 1 / by]);

export const isDate = (text: string): boolean => WHOLE_DATE.test(text);

/** Three words or more, unless they are a date. */
export const isProse = (text: string): boolean => /\S\s+\S+\s+\S/.test(text) && !isDate(text);

/** Equal for two dates in one notation. */
function dateLayout(date: string): string {
  return date
    .replace(/(?<=:\d\d[.,])\d+/, '0')
    .replace(/\d+/g, (digits) => (digits.length === 4 ? '0000' : '0'))
    .replace(/[A-Z][a-z]+/g, 'a')
    .replace(/[A-Z]{2,}/g, 'A')
    .replaceAll('+', '-')
    .replace(/\s+/g, ' ');
}

interface Numeral {
  amount: number;
  decimals: number;
  unit: string;
}

function numeralOf(text: string): Numeral | undefined {
  const [, currency, digits, decimals = '', unit = ''] = NUMERAL.exec(text) ?? [];
  const amount = Number(digits?.replace(/[,_]/g, ''));
  return digits ? { amount, decimals: decimals.length, unit: currency + unit.replace(/(?<=\w{3})s$/, '') } : undefined;
}

/** Whether `after` is `before` times `factor`, but for rounding. */
function isScaled(before: Numeral, after: Numeral, factor: number): boolean {
  const error = Math.abs(before.amount * factor - after.amount);
  return error < Math.max(10 ** -after.decimals, before.decimals > 0 ? factor * 10 ** -before.decimals : 0);
}

/** How a value was put in another form, as the end of "The value was ...". Nothing if it is just another value. */
export function formChange(before: string, after: string): string | undefined {
  if (before === after || before === '' || after === '') return undefined;
  if (gainedEscapeCodes(before, after)) return 'given escape codes';
  if (Math.max(before.length, after.length) > LONGEST_VALUE) return undefined;
  if (isDate(before))
    return isDate(after) && dateLayout(before) === dateLayout(after) ? undefined : 'given another notation of date';
  if (isDate(after) && (/^\d{10,}(\.\d+)?$/.test(before) || AGE.test(before))) return 'given another notation of date';
  if (isSameInstant(before, after) || isSameInstant(after, before)) return 'given another notation of date';
  if (PLACEHOLDER.test(after) && !PLACEHOLDER.test(before)) return 'replaced by a placeholder';
  if (isEncoded(before, after) || isEncoded(after, before)) return 'given another encoding';
  if (isProse(before) && !/^\S*\//.test(before)) return undefined;
  if (unquoted(after) === before) return 'quoted';
  if (unquoted(before) === after) return 'stripped of its quotes';
  if (before.toLowerCase() === after.toLowerCase()) return 'changed in letter case';
  const [was, is] = [numeralOf(before), numeralOf(after)];
  if (was && is && /^\d{16}/.test(before) && was.amount === is.amount) return 'rounded';
  if (was && is && !/^\d{16}/.test(before))
    return isOtherNotation(was, is) ? 'given another notation of number or unit' : undefined;
  if (before.replace(/^\.\//, '') === after) return undefined;
  if (before.endsWith(`/${after.replace(/^~\//, '')}`)) return 'stripped of its folders';
  if (/^[/{]/.test(after) && after.endsWith(`/${before.replace(/^\.\//, '')}`)) return 'made an absolute path';
  if (isCut(before, after)) return 'cut short';
  if (was && (DURATION.test(after) || before.replace('.', ',') === after))
    return 'given another notation of number or unit';
  const prefix = after.endsWith(before) ? after.slice(0, -before.length) : '';
  if (/^([#@]|\w+:(\/\/)?)$/.test(prefix) || (prefix === 'v' && /^\d+\./.test(before))) return 'given a prefix';
  if (after.includes('***') && !before.includes('***')) return 'masked';
  if (TRUTHS.some((truth) => truth.test(before) && truth.test(after))) return 'given another notation of yes or no';
  if (/^\p{L}{3}/u.test(before) && (after.toLowerCase() === before[0]?.toLowerCase() || !/[\p{L}\d]/u.test(after)))
    return 'shortened to a sign';
  const lost = RIGID_KINDS.find(([, is, stays]) => is.test(before) && !stays.test(after));
  if (lost) return `a ${lost[0]}, and is none any more`;
  return /\p{L}/u.test(before) && lettersOf(before) === lettersOf(after) ? 'spelled with other separators' : undefined;
}

/** Seconds since 1970, and the same in a finer unit. */
const isSameInstant = (seconds: string, finer: string): boolean =>
  /^1\d{9}$/.test(seconds) && /^\d{10}(\d{3}){1,3}$/.test(finer) && finer.startsWith(seconds);

const ENCODINGS: ((text: string) => string)[] = [
  (text) =>
    text.replace(/[^\w./:?=&#~-]+/g, (run) => Buffer.from(run).toString('hex').toUpperCase().replace(/../g, '%$&')),
  withEntities,
  (text) => Buffer.from(text).toString('base64'),
  (text) => Buffer.from(text).toString('latin1'),
  (text) => JSON.stringify(text).slice(1, -1),
  (text) => text.replace(/[^\0-~]+/g, (run) => [...Buffer.from(run)].map((byte) => `\\${byte.toString(8)}`).join('')),
];

const isEncoded = (plain: string, other: string): boolean =>
  other.length > plain.length && ENCODINGS.some((encode) => encode(plain) === other);

const unquoted = (text: string): string => text.replace(/^(["'`])(.*)\1$/s, '$2');
export const lettersOf = (text: string): string => text.toLowerCase().replace(/[\s_:\\/-]+/g, '');

export function gainedEscapeCodes(before: string, after: string): boolean {
  return after.search(ESCAPE_CODE) >= 0 && before.search(ESCAPE_CODE) < 0;
}

function isOtherNotation(before: Numeral, after: Numeral): boolean {
  if (before.unit === after.unit)
    return before.amount === after.amount || (before.decimals - after.decimals > 1 && isScaled(before, after, 1));
  // A size for people changes its unit as it grows, which is another amount and not another notation.
  return !before.unit || !after.unit || [1, ...UNIT_FACTORS].some((factor) => isScaled(before, after, factor));
}

function isCut(before: string, after: string): boolean {
  const [head = '', tail] = after.split(ELLIPSIS, 2);
  if (tail !== undefined) return !ELLIPSIS.test(before) && before.startsWith(head.trimEnd()) && before.endsWith(tail);
  // A release that drops its `-beta` is another version.
  if (/\d\.\d+$/.test(after) && PRERELEASE.test(before.slice(after.length))) return false;
  if (before.startsWith(after)) return before.length - after.length > 1;
  return before.endsWith(after) && /^v$|[:/#@_-]$/.test(before.slice(0, -after.length));
}

/** The same for a value that differs in every run, of which only a rigid form says anything. */
export function volatileFormChange(before: string, after: string): string | undefined {
  if (after === '' || Math.max(before.length, after.length) > LONGEST_VALUE) return undefined;
  if (gainedEscapeCodes(before, after) || isDate(before) || isDate(after)) return formChange(before, after);
  const lengthOf = (text: string): number => text.replace(/\.\d+$/, '').length;
  // Seconds, milliseconds, microseconds or nanoseconds since 1970.
  if (
    /^[12](\d{3}){3,6}(\.\d+)?$/.test(before) &&
    !(numeralOf(after) && Math.abs(lengthOf(after) - lengthOf(before)) < 3)
  )
    return 'given another notation of date';
  const isId = WHOLE_UUID.test(before) || (/^[\da-f]{16,}$/.test(before) && /[a-f]/.test(before));
  if (isId && after.length < before.length - 2) return 'cut short';
  if (/^\d[\d.]* ?([nµum]?s|sec(ond)?s?)$/.test(before) && !/\d/.test(after)) return 'a duration, and is none any more';
  return DURATION.test(before) &&
    before.length < 10 &&
    /^\d[\d.]*$/.test(after) &&
    /[a-z]$/.test(before) &&
    !/^[\da-f]+$/.test(before)
    ? 'stripped of its unit'
    : undefined;
}

type ChangedText = { before: string; after: string };

/** How these numbers were all scaled, as `formChange` would say it. */
export function scaledBy(pairs: ChangedText[], isColumn: boolean): string | undefined {
  const factor = sharedFactor(pairs, isColumn);
  if (!factor) return undefined;
  const shown = (by: number): number => Number(by.toPrecision(10));
  const how = Math.abs(factor) < 1 ? `divided by ${shown(1 / factor)}` : `multiplied by ${shown(factor)}`;
  return `${how}, like its neighbours`;
}

/** The one factor by which all these numbers changed, if there is one that chance would not give. */
function sharedFactor(pairs: ChangedText[], isColumn: boolean): number | undefined {
  const numerals = pairs.map(({ before, after }) => [before, after].map(numeralOf));
  if (pairs.length < 2 || numerals.some(([was, is]) => !was || !is || was.unit !== is.unit)) return undefined;
  const sized = numerals as [Numeral, Numeral][];
  const [was, is] = sized.reduce((a, b) => (Math.abs(b[0].amount) > Math.abs(a[0].amount) ? b : a));
  const ratio = is.amount / was.amount;
  if (!Number.isFinite(ratio) || ratio === 0 || ratio === 1) return undefined;
  const unitFactor = UNIT_FACTORS.find((factor) => sized.every((pair) => isScaled(...pair, factor)));
  const isExact = sized.every(([old, now]) => Math.abs(now.amount / old.amount / ratio - 1) < 1e-9);
  return unitFactor ?? (isColumn && isExact && sized.some(([old]) => old.amount !== was.amount) ? ratio : undefined);
}
