import { occursWhole } from '../../compare/fact-changes.js';
import { factsIn, termsOf } from '../../compare/facts.js';
import { ESCAPE_CODE, isProse } from '../../compare/notation.js';
import { selectRoots } from '../../compare/select.js';
import type { View } from '../../compare/view.js';
import { type Contract, isRequiredText, promiseId, requirementsFor, subjectOf } from '../../model/contract.js';
import { checkDifferences } from '../../model/limits.js';
import { below, type Location, LocationTree } from '../../model/location.js';
import { withTimeLimit } from '../../model/time-limit.js';
import { forEachChild, Masked, textOf, typeOf, type Value, VOLATILE_TEXT } from '../../model/value.js';
import { collapseWhitespace } from '../../model/wording.js';

/** A value of a structured output that a free text does not state. */
export interface UnstatedValue {
  location: Location;
  /** The value or, of a sentence, the fact in it. */
  span: string;
  /** What protects it, if anything does. */
  promise?: string;
  /** A sentence or a boolean may be there in other words. */
  isSure: boolean;
}

export function unstatedValues(view: View, printed: string, contract: Contract, workload: string): UnstatedValue[] {
  const promises = protectedPlaces(view, contract, workload);
  const text = collapseWhitespace(printed.replace(ESCAPE_CODE, ''));
  const words = new Set(text.split(/[\s,;|"'()[\]]+/));
  const numbers = new Set(termsOf(text).map((term) => Number.parseFloat(term.text.replace(/[,$#]/g, ''))));
  const stands = (fact: string): boolean => words.has(fact) || occursWhole(fact, text);

  return withTimeLimit('Looking for the values in the text', text.length + view.text.length, () => {
    const found: UnstatedValue[] = [];
    const visit = (value: Value, location: Location, promise = promises.find(location)?.mark): void => {
      forEachChild(value, (child, step) => visit(child, below(location, step), promise));
      const type = typeOf(value);
      if (value instanceof Masked || type === 'array' || type === 'object') return;
      checkDifferences(found.length);
      for (const span of textOf(value).split(VOLATILE_TEXT).map(collapseWhitespace)) {
        if (span === '' || stands(span) || (typeof value === 'number' && numbers.has(value))) continue;
        const isSentence = isProse(span);
        const facts = isSentence ? factsIn(span).filter((fact) => !stands(fact.text)) : [];
        for (const fact of facts) found.push({ location, span: fact.text, promise, isSure: true });
        if (facts.length === 0) found.push({ location, span, promise, isSure: !isSentence && type !== 'boolean' });
      }
    };
    visit(view.masked, []);
    return found;
  });
}

function protectedPlaces(view: View, contract: Contract, workload: string): LocationTree<string> {
  const required = requirementsFor(contract, workload);
  const promises = [
    ...required.map((entry) => [subjectOf(entry), promiseId('require', entry)] as const),
    ...(['digests', 'facts'] as const).flatMap((key) =>
      contract[key].map((selector) => [selector, promiseId(key, selector)] as const),
    ),
  ];
  const tree = new LocationTree<string>();
  for (const [selector, promise] of promises) {
    if (isRequiredText(selector)) continue;
    for (const { location = [] } of selectRoots(view, selector)) tree.reach(location).mark ??= promise;
  }
  return tree;
}
