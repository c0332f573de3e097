import { groupBy } from '../model/group.js';
import { checkDifferences } from '../model/limits.js';
import { collapseWhitespace } from '../model/wording.js';
import { type Fact, type FactLine, factLines, isFact, type LineTerm } from './facts.js';
import { withoutShared } from './multiset.js';
import { ESCAPE_CODE, formChange, lettersOf } from './notation.js';

/** A fact of the baseline that the candidate no longer states. */
export interface FactChange {
  fact: Fact;
  line: FactLine;
  /** What stands in its place. */
  now?: LineTerm;
  nowLine?: FactLine;
  /** That is another fact of the same form. Otherwise the fact is lost. */
  isReplaced: boolean;
}

/** A term of a line that changed, with its neighbours. */
interface PlacedTerm {
  term: LineTerm;
  line: FactLine;
  previous?: LineTerm;
  next?: LineTerm;
}

const NUMBER_WORDS = 'no|zero|none,one|once|a single,two|twice|both,three,four,five,six,seven,eight,nine,ten'.split(
  ',',
);
/** A status as a word, and the signs that say the same. */
const STATUS_SIGNS: [RegExp, RegExp][] = [
  [/^(ok|pass(ed)?|success|done)$/i, /[✓✔✅]/u],
  [/^(err(or)?|fail(ed)?)$/i, /[✗✖✘❌]/u],
  [/^warn(ing)?$/i, /⚠/u],
  [/^info$/i, /ℹ/u],
  [/^(none|null)$/i, /([|│:] |\S\t|\S {2}) *[-–—]( *([|│\t]|$)| {2})/u],
];
/** Each search reads the whole candidate. Past this many, a fact must be a term of its own to be found. */
const MOST_SEARCHES = 1000;

/** What became of the facts of `before`. Volatile stretches of both texts must be blanked. */
export function factChanges(before: string, after: string): FactChange[] {
  const lines = factLines(after);
  const [removed, added] = withoutShared(factLines(before), lines, ({ text }) => collapseWhitespace(text));
  if (removed.length === 0) return [];
  let [missing, spare] = [removed.flatMap(placed), added.flatMap(placed)];
  for (const keyOf of [inContext, counting]) [missing, spare] = withoutShared(missing, spare, keyOf);
  // A number that now counts something else may only be reworded, but it can stand for one lost number at most.
  const [gone, come] = [missing, spare].map((side) => new Set(side.map(({ term }) => term.label && labelOf(term))));
  const isRecounted = ({ term }: PlacedTerm): boolean =>
    Boolean(term.label && gone?.has(labelOf(term)) && come?.has(labelOf(term)));
  [missing, spare] = withoutShared(missing, spare, (one) => (isRecounted(one) ? undefined : spellingOf(one.term)));
  missing = missing.filter(({ term }) => isFact(term));
  if (missing.length === 0) return [];
  checkDifferences(missing.length);

  const stands = searchIn(after, lines, removed, added);
  missing = missing.filter((one) => !stands(one));
  const successors = pairByPlace(missing, spare);
  return missing.map((one) => {
    const [fact, successor] = [one.term as Fact, successors.get(one)];
    const now = successor?.term;
    const isReplaced = now !== undefined && !isDegraded(fact, successor as PlacedTerm);
    return { fact, line: one.line, now, nowLine: successor?.line, isReplaced };
  });
}

function placed(line: FactLine): PlacedTerm[] {
  return line.terms().map((term, index, terms) => ({ term, line, previous: terms[index - 1], next: terms[index + 1] }));
}

/** Equal for two spellings that no reader would tell apart. */
function spellingOf({ text, kind }: LineTerm): string {
  if (kind === 'number') return text.replace(/[,$+]|[a-zµ%]+$/gi, '');
  return kind === 'date' ? collapseWhitespace(text) : text.replace(/^\.\/|^v(?=\d+\.)|(?<=\w)\/$/g, '');
}

const labelOf = ({ text, label }: LineTerm): string =>
  (/\D*$/.exec(text)?.[0] || (label?.text ?? '')).toLowerCase().slice(0, 4).replace(/s$/, '');

const counting = ({ term }: PlacedTerm): string =>
  term.kind === 'number' ? `${spellingOf(term)} ${labelOf(term)}` : spellingOf(term);
const inContext = (one: PlacedTerm): string => `${one.previous?.text}\0${counting(one)}\0${one.next?.text}`;

const linesWith = (sign: RegExp, lines: FactLine[]): number => lines.filter(({ text }) => sign.test(text)).length;

/** Whether a fact stands whole somewhere in a text. */
function searchIn(
  printed: string,
  lines: FactLine[],
  removed: FactLine[],
  added: FactLine[],
): (one: PlacedTerm) => boolean {
  const text = printed.replace(ESCAPE_CODE, '');
  const stated = new Set<string>();
  for (const line of lines) for (const term of line.terms()) stated.add(spellingOf(term)).add(counting({ term, line }));
  const newWords = added.map((line) => line.text).join('\n');
  const gained = (sign: RegExp): boolean => linesWith(sign, added) > linesWith(sign, removed);
  let searches = 0;
  return (one) => {
    const { kind, label } = one.term;
    const value = spellingOf(one.term);
    if (stated.has(kind === 'number' && labelOf(one.term) ? counting(one) : value)) return true;
    if (++searches > MOST_SEARCHES) return false;
    if (STATUS_SIGNS.some(([word, sign]) => word.test(value) && gained(sign))) return true;
    if (kind !== 'number') return occursWhole(value, text, kind === 'hash');
    const words = NUMBER_WORDS[Number(value)];
    const counted = label && /^\p{L}+$/u.test(label.text) && labelOf(one.term);
    return Boolean(words && counted) && new RegExp(String.raw`\b(${words}) (\w+ )?${counted}`, 'i').test(newWords);
  };
}

/** `a.ts` is whole in `src/a.ts:3`, and a short hash in the long one. `--skip` is not in `--skip-hidden`. */
export function occursWhole(fact: string, text: string, mayGoOn = false): boolean {
  for (let at = text.indexOf(fact); at >= 0; at = text.indexOf(fact, at + 1)) {
    const [before, after] = [text.slice(Math.max(0, at - 2), at), text.slice(at + fact.length, at + fact.length + 2)];
    const startsInside = /^\d+\./.test(fact)
      ? /[\d.]$/.test(before)
      : /[\p{L}\d_-]$|\w\.$/u.test(before) && !fact.startsWith('/');
    if (!startsInside && (mayGoOn || !/^([\p{L}\d_…]|[-./]\w|\.\.)/u.test(after))) return true;
  }
  return false;
}

const roleOf = (term: LineTerm | undefined): string =>
  term?.kind && term.kind !== 'value' ? term.kind : (term?.text ?? '');

/** From the surest sign that two terms have the same place, to the weakest. */
const PLACES: ((one: PlacedTerm) => string | undefined)[] = [
  ({ term }) => (term.kind === 'number' ? undefined : lettersOf(term.text)),
  ({ previous, next }) => `${previous?.text}\0${next?.text}`,
  ({ term, previous }) => previous && `${term.kind}\0${previous.text}`,
  ({ term, next }) => next && `${term.kind}\0${next.text}`,
  ({ term }) => (term.label ? labelOf(term) : undefined),
  ({ term, previous, next }) => `${term.kind}\0${roleOf(previous)}\0${roleOf(next)}`,
  ({ term, previous }) => (term.kind === 'value' || !term.kind ? previous?.text : undefined),
];

function pairByPlace(missing: PlacedTerm[], spare: PlacedTerm[]): Map<PlacedTerm, PlacedTerm> {
  const pairs = new Map<PlacedTerm, PlacedTerm>();
  const free = new Set(spare.toReversed());
  for (const placeOf of PLACES) {
    const waiting = groupBy(free, placeOf);
    for (const one of missing) {
      const place = pairs.has(one) ? undefined : placeOf(one);
      const successor = place === undefined ? undefined : waiting.get(place)?.pop();
      if (successor && free.delete(successor)) pairs.set(one, successor);
    }
  }
  return pairs;
}

/** Whether what took a fact's place is of another kind, or the fact itself in another form. */
function isDegraded(fact: Fact, { term, line }: PlacedTerm): boolean {
  const names = ['id', 'value', 'hash', undefined];
  const isLike =
    fact.kind === term.kind ||
    (names.includes(fact.kind) && names.includes(term.kind) && (fact.kind === 'value' || term.kind !== undefined));
  // A word where `T-40` stood is no id, though one where `utf8` stood may be.
  const isMereWord = /^\p{L}+$/u.test(term.text) && term.kind === 'value';
  if (isMereWord && (fact.kind === 'hash' || (fact.kind === 'id' && /[-_#]\d/.test(fact.text)))) return true;
  const mark = /^(…|\.{3})/.exec(line.text.slice(term.end - line.start))?.[0] ?? '';
  // A caller that passes the old flag is refused, whatever took its place.
  return !isLike || fact.kind === 'flag' || formChange(fact.text, term.text + mark) !== undefined;
}
