import { diffArrays } from 'diff';
import type { Range } from '../../model/draft.js';
import { areOpposites } from '../english/meaning.js';
import { stem } from '../english/stem.js';
import type { Sentence, Token } from '../read/model.js';

/** A word as it is written: `spec-writer` and `docs/a.md` are one each. */
export interface WrittenWord extends Range {
  text: string;
  /** What it is compared by. */
  key: string;
  tokens: Token[];
  /** No space parts it from the word before, as in `"$HOME"/bin`. */
  isGlued: boolean;
}

/** Words of a sentence that gave way to others. Either side may be empty. */
export interface WordEdit {
  gone: WrittenWord[];
  put: WrittenWord[];
  /** The unchanged word before them. */
  previous: WrittenWord | undefined;
}

const WORD = /(?:[^\s`"'“”‘’()[\],;=|—]|(?<=[<>])=|(?<=\w)['’](?=\w)|(?<=\d),(?=\d{3}))+/g;
const EDGES = /^(?:\*{1,3}(?![./*])|_(?=\S+_$))?(.*?)(?:[*:.!?]|(?<=^_.*)_)*$/;

export function wordsOf({ text, start: offset, tokens }: Sentence): WrittenWord[] {
  let [next, previousEnd] = [0, 0];
  return [...text.matchAll(WORD)].flatMap(({ 0: written, index }) => {
    const bare = written.length > 300 ? written : (EDGES.exec(written)?.[1] ?? written);
    // Where a command sends its output is no part of what it is asked to do.
    if (!/[\p{L}\p{N}❌🚫⛔✗]|^(?:[<>]=|&&)$/u.test(bare) || /^\d?>?\/dev\/null$|^2>&1$/.test(bare)) return [];
    // A link that shows its own address names one thing.
    if (/^`?\]\(([^)\s]*)/.exec(text.slice(index + written.length, index + written.length + 300))?.[1]?.endsWith(bare))
      return [];
    const start = offset + index + written.indexOf(bare);
    const end = start + bare.length;
    while ((tokens[next]?.end ?? end) <= start) next++;
    let past = next;
    while ((tokens[past]?.start ?? end) < end) past++;
    const own = tokens.slice(next, past);
    const key = own.some(isLiteral)
      ? bare.replace(/\$\{(\w+)\}/g, '$$$1').replace(/^#(?=\d+$)/, '')
      : bare.toLowerCase().replace('’', "'");
    const isGlued = previousEnd > 0 && /^["']+$/.test(text.slice(previousEnd, index));
    previousEnd = index + written.length;
    return { start, end, text: bare, key, tokens: own, isGlued };
  });
}

export function isLiteral({ type }: Token): boolean {
  return type === 'literal';
}

/** The edits that turn one sentence into another. */
export function diffWords(before: WrittenWord[], after: WrittenWord[]): WordEdit[] {
  const edits: WordEdit[] = [];
  const same = (a: WrittenWord, b: WrittenWord): boolean => a.key === b.key || a.text === b.text;
  let open: WordEdit | undefined;
  let at = 0;
  for (const { added, removed, value, count } of diffArrays(before, after, { comparator: same })) {
    if (!added && !removed) open = undefined;
    else {
      if (!open) {
        open = { gone: [], put: [], previous: before[at - 1] };
        edits.push(open);
      }
      (added ? open.put : open.gone).push(...value);
    }
    if (!added) at += count;
  }
  return edits;
}

/** Whether an edit only mends spelling or hyphens, or drops a ❌ that marks a label or repeats a "not". */
export function isRespelling({ gone, put }: WordEdit, { tokens }: Sentence): boolean {
  const isSign = ({ text }: WrittenWord): boolean => /^[❌🚫⛔✗]$/u.test(text);
  if ([...gone, ...put].every(isSign))
    return tokens.some(({ cue, text }) => text === ':' || (cue === 'not' && /^[a-z]/.test(text)));
  const [was = '', is = ''] = [gone, put].map((words) => words.map(({ key }) => key.replace(/[-']/g, '')).join(''));
  if ([...gone, ...put].some(({ tokens }) => tokens.some((token) => isLiteral(token) || token.quantity))) return false;
  if (was === is) return true;
  if ([...gone, ...put].some(({ tokens }) => tokens.some(({ cue }) => cue)) || areOpposites(stem(was), stem(is)))
    return false;
  const changed = diffArrays([...was], [...is], { maxEditLength: 2 });
  return changed !== undefined && was.length > 5 && was.slice(0, 2) === is.slice(0, 2);
}
