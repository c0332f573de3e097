import { align } from './align/align.js';
import { checkActors } from './checks/actors.js';
import { checkConditions } from './checks/conditions.js';
import { checkCounts } from './checks/counts.js';
import { checkCuts } from './checks/cuts.js';
import { checkDropped } from './checks/dropped.js';
import { checkEscapes } from './checks/escapes.js';
import { checkLiterals } from './checks/literals.js';
import { checkModality } from './checks/modality.js';
import { checkOrder } from './checks/order.js';
import { checkPolarity } from './checks/polarity.js';
import { checkScope } from './checks/scope.js';
import { findRewrites, isHeavy, type Rewrite } from './counterpart.js';
import { excusesFor } from './excuses.js';
import { featureNames, featuresFor } from './features.js';
import { append } from './lists.js';
import type { ReadText, Sentence } from './read/model.js';
import type { Signal } from './signal.js';

const CHECKS = [
  checkLiterals,
  checkCounts,
  checkPolarity,
  checkModality,
  checkConditions,
  checkEscapes,
  checkScope,
  checkActors,
  checkDropped,
  checkCuts,
];

export interface Evidence extends Omit<Signal, 'facts'> {
  /** The names under which the weights are looked up. */
  features: string[];
  /** A loss whatever the weights say. */
  certain: boolean;
  /** There is a reason why the difference asks no less of the reader. */
  isExcused: boolean;
  nearest: Sentence | undefined;
  /** One side is not in English, so its words cannot be judged. */
  foreign: boolean;
}

/** Reads both texts, aligns them, and lists every difference that may be a loss. */
export function gatherEvidence(before: ReadText, after: ReadText): Evidence[] {
  const alignment = align(before, after);
  const orderSignals = new Map<Sentence, Signal[]>();
  for (const signal of checkOrder(alignment)) append(orderSignals, signal.clause.sentence, signal);
  return findRewrites(alignment).flatMap((rewrite) => {
    const { sentence, counterparts } = rewrite;
    const signals = [
      ...(isSettled(rewrite) ? [] : CHECKS.flatMap((check) => check(rewrite))),
      ...(orderSignals.get(sentence) ?? []),
    ];
    if (signals.length === 0) return [];
    const foreign = sentence.foreign || counterparts.some((other) => other.foreign);
    const nearest = nearestTo(rewrite);
    const featuresOf = featuresFor(rewrite);
    return signals.flatMap((signal) => {
      const { test, kind, span, clause } = signal;
      const excuses = featureNames('excuse', excusesFor(signal, rewrite));
      if (test === 'cut' && excuses.length > 0) return [];
      const clear = signal.clear && excuses.length === 0;
      return {
        test,
        kind,
        span,
        clause,
        clear,
        certain: clear && isCertain(signal, rewrite),
        features: test === 'cut' ? [] : featuresOf({ ...signal, clear }).concat(excuses),
        isExcused: excuses.length > 0,
        foreign,
        nearest,
      };
    });
  });
}

function nearestTo({ alignment, sentence, counterparts }: Rewrite): Sentence | undefined {
  const held = (other: Sentence): number =>
    sentence.terms.filter((term) => alignment.matches.get(term)?.term.clause.sentence === other).length;
  return counterparts.filter((other) => held(other) > 0).sort((a, b) => held(b) - held(a))[0];
}

/** An unchanged sentence can still lose its force, through its lead-in or a "this is optional" after it. */
function isSettled({ alignment, sentence, counterparts }: Rewrite): boolean {
  const [twin] = counterparts;
  return (
    alignment.unchanged.has(sentence) &&
    sentence.leadIn?.text === twin?.leadIn?.text &&
    (!twin || sentence.clauses[0]?.force === twin.clauses[0]?.force)
  );
}

/** Whether a clear difference leaves no doubt: it is the sentence's only edit, or a step lost its "before". */
function isCertain({ test, facts, clause }: Signal, rewrite: Rewrite): boolean {
  const { surgical, alignment, missing, added, counterparts } = rewrite;
  if (test === 'cut') return true;
  // Most words that go missing were redundant.
  if (test === 'words') return false;
  // Whether a sentence that is gone was simply cut depends on its neighbours, which `checkCuts` looks at.
  if (clause.sentence.terms.every((term) => alignment.matches.get(term)?.shared !== false)) return false;
  if (test !== 'clause') return surgical;
  // A label, a greeting or a misread remark can vanish whole too; a command or its condition cannot.
  const { mood, implied, sentence } = clause;
  const introduces = sentence.text.endsWith(':') && sentence.terms.filter(isHeavy).length < 2;
  // A sentence that was condensed, or became a step, may carry the order in its layout.
  const notCondensed =
    (added.length > missing.length || missing.every((term) => term.clause === clause)) &&
    counterparts.some(({ form }) => form === sentence.form);
  const binds = mood === 'directive' && !implied && !introduces && !/^(?:to|as)$/.test(clause.tokens[0]?.text ?? '');
  return binds && (surgical || (facts.deadlineGone === true && notCondensed));
}
