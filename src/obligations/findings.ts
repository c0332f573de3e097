import type { Range } from '../model/draft.js';
import type { LiteralSwap, Loss, TextPlace } from '../model/obligation.js';
import { ancestry } from './document/blocks.js';
import type { DocumentSection } from './document/model.js';
import type { EditedText } from './edits/revision.js';
import type { SentenceLoss } from './fates/judge.js';
import { append } from './lists.js';
import { rangeOf } from './read/sequence.js';
import { spanOf } from './signal.js';

type Locator = (range: Range) => TextPlace;

/** Of a longer sentence, a finding quotes only the clauses that lost something. */
const LONG_SENTENCE = 300;
const READABLE = 40;
const DEEPEST_HEADING = 6;

/**
 * One group for each sentence, list item or wholly removed section. If that makes more than `most`, one for each
 * section, and then for ever larger ones.
 */
export function groupLosses(losses: SentenceLoss[], edited: EditedText, most: number): SentenceLoss[][] {
  const isLeft = sectionsLeft(edited);
  const sectionsOf = ({ sentence }: SentenceLoss): DocumentSection[] =>
    ancestry(sentence.passage.block.section).reverse();
  let groups = runsOf(losses, (loss) => {
    const { block } = loss.sentence.passage;
    const removed = sectionsOf(loss).find((section) => !isLeft.has(section));
    return removed ?? (block.form === 'bullet' || block.form === 'step' ? block : loss);
  });
  for (let depth = DEEPEST_HEADING; groups.length > most && depth > 0; depth--) {
    const coarser = runsOf(
      groups,
      ([first]) => first && (sectionsOf(first).slice(0, depth).at(-1) ?? first.sentence.passage.block),
    );
    // A title over the whole text is no section of it.
    if (depth === DEEPEST_HEADING ? coarser.length < 2 : coarser.length * 4 < most) break;
    groups = coarser.map((run) => run.flat());
  }
  const size = Math.ceil(groups.length / most);
  return runsOf(groups, (_, at) => Math.floor(at / size)).map((run) => run.flat());
}

/** The sections of which something other than a heading is left. */
export function sectionsLeft({ before, sentences, edits }: EditedText): Set<DocumentSection> {
  const left = before.passages.filter((passage) => {
    const sentence = sentences.get(passage);
    const edit = sentence && edits.get(sentence);
    return passage.block.form !== 'heading' && (!edit || edit.successor);
  });
  return new Set([...new Set(left.map(({ block }) => block.section))].flatMap(ancestry));
}

/** Splits a list wherever the key changes. */
function runsOf<T>(items: T[], keyOf: (item: T, at: number) => unknown): T[][] {
  const runs: T[][] = [];
  const keys = items.map(keyOf);
  for (const [at, item] of items.entries()) {
    if (at > 0 && keys[at] === keys[at - 1]) runs.at(-1)?.push(item);
    else runs.push([item]);
  }
  return runs;
}

export function lossOf(group: SentenceLoss[], text: string, locate: Locator): Loss {
  const range = spanOf(group.map(readableRange));
  const surest = group.reduce((best, loss) => (loss.score > best.score ? loss : best));
  const unique = (texts: (string | undefined)[]): string => [...new Set(texts)].filter(Boolean).join('\n');
  return {
    kind: surest.parts.reduce((best, part) => (part.score > best.score ? part : best)).kind,
    span: quote(text, range).replace(/(?<=\S\S)[.;:]\**$/, ''),
    parts: group.flatMap(({ parts }) => parts.map((part) => ({ kind: part.kind, span: quote(text, part) }))),
    fate: group.every(({ fate }) => fate === surest.fate) ? surest.fate : undefined,
    sentence: unique(group.map(({ sentence }) => sentence.text)),
    nearest: unique(group.map(({ nearest }) => nearest?.text)),
    isPlain: group.some(({ isPlain }) => isPlain),
    ...locate(range),
  };
}

function readableRange({ sentence, parts, fate }: SentenceLoss): Range {
  if (sentence.text.length <= LONG_SENTENCE || fate) return sentence;
  const lost = spanOf(parts);
  const clauses = spanOf(
    sentence.clauses.map(rangeOf).filter(({ start, end }) => start < lost.end && lost.start < end),
  );
  const range = { start: Math.min(clauses.start, lost.start), end: Math.max(clauses.end, lost.end) };
  return clauses.end - clauses.start < READABLE ? sentence : range;
}

/** A span that ends or starts inside quotation marks takes the mark that it lacks. */
function quote(text: string, { start, end }: Range): string {
  const span = text.slice(start, end);
  const open = ['`', '"'].find((mark) => span.split(mark).length % 2 === 0);
  if (open && text.charAt(end) === open) return span + open;
  return open && text.charAt(start - 1) === open ? open + span : span;
}

/** One for each swap, however many paths or names it was made in. */
export function groupSwaps({ edits, before, after }: EditedText, locate: Locator): LiteralSwap[] {
  const byChange = new Map<string, LiteralSwap[]>();
  for (const [sentence, { swaps, successor }] of edits) {
    for (const { gone, put } of swaps) {
      const [from, to] = [quote(before.text, spanOf(gone)), quote(after.text, spanOf(put))];
      const place = locate(spanOf(gone));
      append(byChange, changeOf(from, to), {
        from,
        to,
        count: 1,
        sentence: sentence.text,
        nearest: successor?.text ?? '',
        ...place,
      });
    }
  }
  return [...byChange.values()].flatMap(([first, ...rest]) => (first ? { ...first, count: rest.length + 1 } : []));
}

/** What differs between two names: `v1.2` and `v1.3` for `docs/v1.2/a.md` and `docs/v1.3/a.md`. */
function changeOf(from: string, to: string): string {
  const [was = [], is = []] = [from, to].map((name) => name.match(/\d+(?:\.\d+)*|\p{L}+|./gsu) ?? []);
  const shorter = Math.min(was.length, is.length);
  let [head, tail] = [0, 0];
  while (head < shorter && was[head] === is[head]) head++;
  while (head + tail < shorter && was.at(-1 - tail) === is.at(-1 - tail)) tail++;
  return [was, is].map((pieces) => pieces.slice(head, pieces.length - tail).join('')).join('\0');
}
