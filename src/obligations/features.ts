import { circumstancesOf, extentOf, standingOf } from './circumstances.js';
import type { Rewrite } from './counterpart.js';
import type { Clause } from './read/model.js';
import type { Facts, Signal } from './signal.js';
import { wordChanges } from './wording.js';

/** Names what is known of each signal of one rewrite. The weights are looked up by these names. */
export function featuresFor(rewrite: Rewrite): (signal: Signal) => string[] {
  const circumstances = circumstancesOf(rewrite);
  const wordsChangedIn = wordChanges(rewrite);
  const surroundings = (test: string, family: string, clause: Clause): string[] => [
    test,
    ...featureNames(test, extentOf(rewrite, clause)),
    ...featureNames(family, circumstances),
    ...featureNames(family === 'structure' ? family : 'dropped', standingOf(clause)),
    // No other word makes up for a flag.
    ...(test === 'literal' ? [] : wordsChangedIn(clause)),
  ];
  // A clause of a hundred numbers raises a hundred signals of one test in a row.
  let last: { test: string; clause: Clause; names: string[] } | undefined;
  return ({ test, clause, clear, facts }) => {
    const family = test === 'words' || test === 'clause' ? test : 'structure';
    if (last?.test !== test || last.clause !== clause)
      last = { test, clause, names: surroundings(test, family, clause) };
    const verdict = clear ? ['clear', `${test}.clear`, ...(rewrite.surgical ? [`${family}.surgical`] : [])] : [];
    return last.names.concat(verdict, featureNames(test, facts));
  };
}

/** A count switches on one feature for each step up, so that neighbouring counts share their weights. */
export function featureNames(prefix: string, facts: Facts): string[] {
  const names: string[] = [];
  for (const name in facts) {
    const value = facts[name];
    if (typeof value === 'number') for (let step = 1; step <= value; step++) names.push(`${prefix}.${name}>=${step}`);
    else if (value) names.push(value === true ? `${prefix}.${name}` : `${prefix}.${name}=${value}`);
  }
  return names;
}
