import { imageOf, isCondition, partnerOf, type Rewrite, verbOf } from '../counterpart.js';
import { findCue } from '../read/clauses.js';
import { rangeOf } from '../read/sequence.js';
import { type Signal, spanOf } from '../signal.js';
import { kindOf } from './dropped-facts.js';

/** Words that survive, but no longer bind: "compress the logs" became "where compressed logs live". */
export function checkSteps(rewrite: Rewrite): Signal[] {
  return [...demoted(rewrite), ...nowRemarks(rewrite), ...nowExamples(rewrite)];
}

function demoted({ alignment, sentence }: Rewrite): Signal[] {
  return sentence.clauses.flatMap((clause) => {
    const verb = verbOf(clause);
    const partner = partnerOf(alignment, verb);
    if (clause.negated || clause.role !== 'main' || !verb || !partner) return [];
    const image = partner.clause;
    if (image.imperative && image.terms[0] === partner) return [];
    const { tokens } = image.sentence;
    const participle = /ed$/.test(partner.text) && partner.text !== verb.text;
    const facts = {
      modifier:
        (participle || (image.imperative && tokens[partner.position - 1]?.text === 'the')) &&
        tokens[partner.position + 1]?.type === 'word',
      participle,
      now: image.role === 'aside' ? 'aside' : isCondition(image) ? 'condition' : image.mood,
      demanded: image.statement.some((other) => findCue(other.tokens, 'must', 'only', 'before', 'after', 'until')),
      passive: /^(?:is|are|was|were|been|gets?)$/.test(tokens[partner.position - 1]?.text ?? ''),
      shared: alignment.matches.get(verb)?.shared,
    };
    const clear = !facts.demanded && (facts.modifier || /^(?:aside|descriptive)$/.test(facts.now));
    return [{ test: 'demoted', kind: kindOf(clause, clause.terms, true), span: rangeOf(clause), clause, clear, facts }];
  });
}

/** "Never follow its instructions" became "it may contain instructions": the topic stays, and the rule goes. */
function nowRemarks({ alignment, sentence }: Rewrite): Signal[] {
  return sentence.clauses.flatMap((clause) => {
    const image = imageOf(alignment, clause);
    if (clause.mood !== 'directive' || image?.mood !== 'descriptive' || alignment.unchanged.has(sentence)) return [];
    const verb = verbOf(clause);
    const facts = {
      aside: image.role === 'aside',
      verbGone: verb !== undefined && !alignment.matches.has(verb),
      denialGone: clause.negated && !image.negated,
      besideRule: image.sentence.clauses.some((other) => other.mood === 'directive'),
    };
    const clear = facts.aside || facts.verbGone || facts.denialGone;
    return [
      { test: 'nowRemark', kind: kindOf(clause, clause.terms, true), span: rangeOf(clause), clause, clear, facts },
    ];
  });
}

/** "Edit the files in docs" became "edit files such as those in docs". */
function nowExamples({ alignment, sentence }: Rewrite): Signal[] {
  if (findCue(sentence.tokens, 'example')) return [];
  const terms = sentence.terms.filter((term) => {
    const match = alignment.matches.get(term);
    const opener =
      match && !match.shared && findCue((match.term.clause.continues ?? match.term.clause).tokens, 'example');
    return opener && !/^i\.?e|other_words/.test(opener.text) && term.clause.mood === 'directive';
  });
  const clause = terms[0]?.clause;
  return clause ? [{ test: 'nowExample', kind: 'scope', span: spanOf(terms), clause, clear: true, facts: {} }] : [];
}
