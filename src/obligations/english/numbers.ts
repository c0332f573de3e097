import { entries } from './stem.js';

export interface Unit {
  dimension: 'time' | 'size' | 'mass' | 'volume' | 'length' | 'percent';
  /** The unit's size in the smallest common unit of its dimension. */
  factor: number;
}

const SMALL = entries(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen`);
const TENS = entries('twenty thirty forty fifty sixty seventy eighty ninety');

export const NUMBER_WORDS: ReadonlyMap<string, number> = new Map([
  ...SMALL.map((word, index): [string, number] => [word, index]),
  ...TENS.map((word, index): [string, number] => [word, 20 + 10 * index]),
  ...Object.entries({ single: 1, once: 1, twice: 2, thrice: 3 }),
]);

export const MULTIPLIERS: ReadonlyMap<string, number> = new Map(
  Object.entries({ dozen: 12, hundred: 100, thousand: 1e3, k: 1e3, million: 1e6, billion: 1e9 }),
);

/** Into how many parts each word divides. */
export const FRACTIONS: ReadonlyMap<string, number> = new Map(
  Object.entries({ half: 2, third: 3, quarter: 4, fourth: 4, fifth: 5, eighth: 8, tenth: 10, twentieth: 20 }),
);

/** Words that can stand in for a number, though they are not read as one. */
export const IMPLIED_NUMBERS: ReadonlyMap<string, number> = new Map([
  ...entries('second third fourth fifth sixth seventh eighth ninth tenth').map((word, index): [string, number] => [
    word,
    index + 2,
  ]),
  ...Object.entries({
    both: 2,
    pair: 2,
    double: 2,
    duplicate: 2,
    triplicate: 3,
    triple: 3,
    couple: 2,
    noon: 12,
    midday: 12,
    midnight: 0,
    first: 1,
    unique: 1,
    again: 2,
    no: 0,
    none: 0,
    empty: 0,
    positive: 0,
    negative: 0,
    nonzero: 0,
    nothing: 0,
    succeeds: 0,
    success: 0,
    majority: 50,
    halve: 50,
    sole: 1,
    '2nd': 2,
  }),
]);

const DAY = 86_400;
const UNIT_TABLE: [Unit['dimension'], number, string][] = [
  ['time', 1e-9, 'ns nanosecond'],
  ['time', 1e-6, 'µs μs microsecond'],
  ['time', 0.001, 'ms msec millisecond'],
  ['time', 1, 's sec second'],
  ['time', 60, 'm min minute'],
  ['time', 3600, 'h hr hour'],
  ['time', DAY, 'd day'],
  ['time', 7 * DAY, 'w wk week'],
  ['time', 14 * DAY, 'fortnight'],
  ['time', 30 * DAY, 'mo month'],
  ['time', 90 * DAY, 'quarter'],
  ['time', 360 * DAY, 'y yr year'],
  ['size', 1, 'byte'],
  ['size', 1e3, 'kb kib kilobyte'],
  ['size', 1e6, 'mb mib megabyte'],
  ['size', 1e9, 'gb gib gigabyte'],
  ['size', 1e12, 'tb tib terabyte'],
  ['mass', 0.001, 'mcg µg μg microgram'],
  ['mass', 1, 'mg milligram'],
  ['mass', 1e3, 'g gram'],
  ['mass', 1e6, 'kg kilogram kilo'],
  ['volume', 0.001, 'µl μl ul microliter microlitre'],
  ['mass', 453_592, 'lb pound'],
  ['length', 25.4, 'inch inches'],
  ['length', 304.8, 'ft foot feet'],
  ['volume', 1, 'ml milliliter millilitre'],
  ['volume', 1e3, 'l liter litre'],
  ['length', 1, 'mm millimeter millimetre'],
  ['length', 10, 'cm centimeter centimetre'],
  ['length', 1e3, 'meter metre'],
  ['length', 1e6, 'km kilometer kilometre'],
  ['percent', 1, '% percent pct'],
];

export const UNITS: ReadonlyMap<string, Unit> = new Map(
  UNIT_TABLE.flatMap(([dimension, factor, names]) =>
    entries(names)
      .flatMap((name) => (name.length > 1 ? [name, `${name}s`] : [name]))
      .map((name): [string, Unit] => [name, { dimension, factor }]),
  ),
);

/** "Hourly" is "every 1 hour". */
export const PERIODS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    hourly: 'hour',
    daily: 'day',
    weekly: 'week',
    monthly: 'month',
    yearly: 'year',
    annually: 'year',
    annual: 'year',
    nightly: 'day',
    fortnightly: 'fortnight',
    quarterly: 'quarter',
  }),
);
