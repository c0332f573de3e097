import { partnerOf, type Rewrite } from '../counterpart.js';
import { areOpposites } from '../english/meaning.js';
import { DETERMINERS, isActor, PREPOSITIONS } from '../english/words.js';
import type { Term } from '../read/model.js';
import type { Signal } from '../signal.js';

type Setting = (term: Term) => string;

/** Two things that took each other's place: "from staging to production", "the author asks the reviewer". */
export function checkSwaps(rewrite: Rewrite): Signal[] {
  if (rewrite.alignment.unchanged.has(rewrite.sentence)) return [];
  const signals = [wordBefore, wordAfter].flatMap((setting) => findSwaps(rewrite, setting));
  return signals.filter((signal, at) => signals.findIndex((other) => other.clause === signal.clause) === at);
}

function findSwaps({ alignment, sentence }: Rewrite, setting: Setting): Signal[] {
  const moves = sentence.terms.flatMap((term) => {
    const partner = partnerOf(alignment, term);
    if (!partner) return [];
    const [from, to] = [setting(term), setting(partner)];
    return from === to ? [] : { term, from, to };
  });
  return moves.flatMap(({ term, from, to }) => {
    const other = moves.find(
      (move) => move.term.index > term.index && move.term.key !== term.key && move.from === to && move.to === from,
    )?.term;
    if (!other || from === other.key || to === term.key) return [];
    const { clause } = term;
    const marked = PREPOSITIONS.has(from) && PREPOSITIONS.has(to);
    const facts = {
      marked,
      alike: kinship(term, other),
      listed: other.clause !== clause && (other.clause.continues ?? other.clause) === (clause.continues ?? clause),
      atEdge: from === '' || to === '',
      sameClause: other.clause === clause,
    };
    const clear = marked || (!facts.listed && (facts.alike !== undefined || (!facts.atEdge && !facts.sameClause)));
    return {
      test: 'swap',
      kind: facts.alike === 'actors' ? 'actor' : 'scope',
      span: term,
      clause,
      clear,
      facts,
    } as const;
  });
}

function kinship(a: Term, b: Term): string | undefined {
  if (a.type === b.type && a.type !== 'word') return a.type;
  if (isActor(a) && isActor(b)) return 'actors';
  return areOpposites(a.key, b.key) ? 'opposites' : undefined;
}

function wordBefore({ clause, start }: Term): string {
  return clause.tokens.findLast((token) => token.start < start && !DETERMINERS.has(token.text))?.key ?? '';
}

/** The next word that tells the clause from its fellows: "edits" for "producer" in "the producer team edits". */
function wordAfter({ clause, index }: Term): string {
  const isUnique = (term: Term): boolean =>
    !clause.sentence.terms.some((other) => other !== term && other.key === term.key);
  return (
    clause.terms.find((term) => term.index > index && term.index <= index + 2 && isUnique(term))?.key.split('_')[0] ??
    ''
  );
}
