import { imageOf, isCondition, isHeavy, type Rewrite } from '../counterpart.js';
import type { Cue } from '../english/cues.js';
import { areOpposites, isNegatedForm } from '../english/meaning.js';
import { NEGATIVE } from '../english/words.js';
import { countCues, findCue } from '../read/clauses.js';
import type { Clause, Token } from '../read/model.js';
import { rangeOf } from '../read/sequence.js';
import type { Signal } from '../signal.js';
import { kindOf } from './dropped-facts.js';

const EXCLUDES: Cue[] = ['not', 'banned', 'without', 'instead', 'except', 'unless', 'only', 'atMost', 'otherwise'];
const GUARDS: Cue[] = ['if', 'until', 'unless', 'while', 'after', 'before', 'only', 'arrow', 'first', 'without'];

/** A marker, and those with which a rewrite could say the same. */
const MARKERS: [markers: Cue[], standIns: Cue[]][] = [
  [
    ['not', 'banned'],
    [...EXCLUDES, 'until'],
  ],
  [
    ['except', 'without', 'unless'],
    [...EXCLUDES, 'if', 'until'],
  ],
  [['until'], [...GUARDS, 'atMost']],
  [['if', 'after'], GUARDS],
];

/** A "never", "except" or "until" for which the rewrite has nothing at all, wherever the other words went. */
export function checkMarkers(rewrite: Rewrite): Signal[] {
  const { alignment, sentence, tokens, counterparts, added } = rewrite;
  if (alignment.unchanged.has(sentence) || counterparts.length === 0) return [];
  const context = [...tokens, ...new Set(counterparts.flatMap(({ leadIn }) => leadIn?.tokens ?? []))];
  return sentence.clauses.flatMap((clause) => {
    const [marker, standIns = []] = markerOf(clause) ?? [];
    if (!marker || clause.mood === 'descriptive' || clause.softener) return [];
    const left = countCues(context, ...standIns);
    const image = imageOf(alignment, clause);
    if (left >= countCues(sentence.tokens, ...standIns) || (image && keepsPart(clause, image))) return [];
    const facts = {
      marker: marker.cue,
      noneLeft: left === 0,
      onlyIf: findCue(clause.tokens, 'only') !== undefined,
      negativeWord: added.some(({ key }) => NEGATIVE.has(key)),
      opposite: added.some(({ key }) =>
        clause.terms.some((term) => areOpposites(term.key, key) || isNegatedForm(key, term.key)),
      ),
      labelled: counterparts.some(({ clauses }) => clauses.some(({ implied }) => implied)),
      wordsKept: !clause.terms.some((term) => isHeavy(term) && !alignment.matches.has(term)),
    };
    const plain = marker.cue !== 'if' && marker.cue !== 'after';
    const clear = facts.noneLeft && !facts.negativeWord && !facts.opposite && (plain || facts.onlyIf);
    return [{ test: 'marker', kind: kindOf(clause, clause.terms, true), span: rangeOf(clause), clause, clear, facts }];
  });
}

function markerOf(clause: Clause): [Token, Cue[]] | undefined {
  if (clause.role === 'aside') return undefined;
  for (const [markers, standIns] of clause.role === 'main' ? MARKERS.slice(0, 1) : MARKERS.slice(1)) {
    const marker = findCue(clause.tokens, ...markers);
    if (marker && (clause.role !== 'main' || clause.negated)) return [marker, standIns];
  }
  return undefined;
}

/** The marker that is missing was another clause's. */
function keepsPart(clause: Clause, image: Clause): boolean {
  return clause.role === 'main' ? image.negated : isCondition(image);
}
