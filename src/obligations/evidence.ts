import { align } from './align.js';
import { checkConditions, checkEscapes } from './checks/conditions.js';
import { checkCounts } from './checks/counts.js';
import { checkDropped } from './checks/dropped.js';
import { checkLiterals } from './checks/literals.js';
import { checkModality } from './checks/modality.js';
import { checkOrder } from './checks/order.js';
import { checkPolarity } from './checks/polarity.js';
import { checkScope } from './checks/scope.js';
import { findRewrites, isHeavy, type Rewrite } from './counterpart.js';
import { DETERMINERS } from './english/words.js';
import type { Sentence, Token } from './read/model.js';
import { read } from './read/read.js';
import { capped, type Facts, type Signal } from './signal.js';

const CHECKS = [
  checkLiterals,
  checkCounts,
  checkPolarity,
  checkModality,
  checkConditions,
  checkEscapes,
  checkScope,
  checkDropped,
];

export interface Evidence extends Signal {
  /** The names under which the weights are looked up. */
  features: string[];
  nearest: Sentence | undefined;
  /** One side is not in English, so its words cannot be judged. */
  foreign: boolean;
}

/** Reads both texts, aligns them, and lists every difference that may be a loss. */
export function gatherEvidence(before: string, after: string): Evidence[] {
  const alignment = align(read(before), read(after));
  const rewrites = findRewrites(alignment);
  const signals = [
    ...rewrites.flatMap((rewrite) => CHECKS.flatMap((check) => check(rewrite))),
    ...checkOrder(alignment),
  ];
  const circumstances = new Map<Rewrite, Facts>();
  return signals.flatMap((signal) => {
    const rewrite = rewrites[signal.sentence.index];
    if (!rewrite) return [];
    const shared = circumstances.get(rewrite) ?? circumstancesOf(rewrite);
    circumstances.set(rewrite, shared);
    const family = signal.test === 'words' || signal.test === 'clause' ? signal.test : 'structure';
    const features = [
      signal.test,
      ...(signal.clear ? ['clear', `${signal.test}.clear`] : []),
      ...featureNames(signal.test, signal.facts),
      ...featureNames(family, shared),
    ];
    const foreign = signal.sentence.foreign || rewrite.counterparts.some((other) => other.foreign);
    return [{ ...signal, features, foreign, nearest: nearestTo(rewrite) }];
  });
}

/** How freely the sentence was rewritten. A small difference says more in a sentence that is otherwise the same. */
function circumstancesOf({ sentence, added, missing, tokens, counterparts }: Rewrite): Facts {
  const articles = (list: Token[]): number => list.filter((token) => DETERMINERS.has(token.text)).length;
  const terms = counterparts.reduce((sum, other) => sum + other.terms.length, 0);
  return {
    mood: sentence.form === 'heading' ? 'heading' : sentence.mood,
    added: capped(Math.ceil(added.filter(isHeavy).length / 2), 3),
    missingShare: capped(Math.floor((4 * missing.length) / (sentence.terms.length + 0.5)), 3),
    terse:
      articles(sentence.tokens) > 0 && articles(tokens) * 8 < terms && articles(tokens) * 3 < articles(sentence.tokens),
  };
}

function featureNames(prefix: string, facts: Facts): string[] {
  return Object.entries(facts).flatMap(([name, value]) =>
    value ? [value === true ? `${prefix}.${name}` : `${prefix}.${name}=${value}`] : [],
  );
}

function nearestTo({ alignment, sentence, counterparts }: Rewrite): Sentence | undefined {
  const held = (other: Sentence): number =>
    sentence.terms.filter((term) => alignment.matches.get(term)?.term.clause.sentence === other).length;
  return counterparts.filter((other) => held(other) > 0).sort((a, b) => held(b) - held(a))[0];
}
