import { isDate } from './shapes.js';

/** An entry of a list, as the values by which it might be sorted: the same columns in each. */
export type SortKeys = Record<string, string | number | undefined>;

const natural = new Intl.Collator('en', { numeric: true }).compare;
const byCode = (a: string, b: string): number => Number(a > b) - Number(a < b);
const byAmount = (a: string, b: string): number => Number(a) - Number(b);
const byDate = (a: string, b: string): number => (isDate(a) && isDate(b) ? Date.parse(a) - Date.parse(b) : Number.NaN);
const ORDERS = [byCode, natural, new Intl.Collator('en').compare, byAmount, byDate];

/** How many different values show that a list is sorted. Three are in order by chance in one list of three. */
const FEWEST_VALUES = { ofFirstKey: 3, ofOtherKeys: 5 };

const isDateOrVersion = (value: string): boolean => isDate(value) || /^v?\d+\.\d+\.\d+/.test(value);

/** The key by which entries are sorted, up or down, if there is one. */
export function sortKeyOf(entries: SortKeys[]): string | undefined {
  return Object.keys(entries[0] ?? {}).find((key, index) => {
    if (entries.some((entry) => entry[key] === undefined)) return false;
    const values = entries.map((entry) => String(entry[key]));
    const [distinct, isSeries] = [new Set(values).size, values.every(isDateOrVersion)];
    if (distinct < (index === 0 || isSeries ? FEWEST_VALUES.ofFirstKey : FEWEST_VALUES.ofOtherKeys)) return false;
    const signs = isSeries || distinct > FEWEST_VALUES.ofFirstKey ? [1, -1] : [1];
    return ORDERS.some((order) =>
      signs.some((sign) => values.every((value, at) => at === 0 || sign * order(values[at - 1] as string, value) <= 0)),
    );
  });
}
