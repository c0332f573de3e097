import type { Range } from '../../model/draft.js';
import { partnerOf, type Rewrite } from '../counterpart.js';
import { append } from '../lists.js';
import type { Term } from '../read/model.js';
import { type Signal, spanOf } from '../signal.js';

/** Commands, flags, paths and names that are gone, respelled or rearranged. */
export function checkLiterals(rewrite: Rewrite): Signal[] {
  if (rewrite.alignment.unchanged.has(rewrite.sentence)) return [];
  const literals = new Map<Range, Term[]>();
  for (const term of rewrite.sentence.terms) if (term.type === 'literal') append(literals, term.code ?? term, term);
  return [...literals.values()].flatMap((pieces) => checkLiteral(rewrite, pieces));
}

function checkLiteral(rewrite: Rewrite, pieces: Term[]): Signal[] {
  const { alignment, added } = rewrite;
  const [first] = pieces;
  if (!first || occursIn(rewrite, pieces)) return [];
  // A flag that another command still has is gone from this one.
  const ownsSome = pieces.some((piece) => alignment.matches.get(piece)?.shared === false);
  const gone = pieces.filter(
    (piece) =>
      !isSpelledAlike(piece, partnerOf(alignment, piece)) || (ownsSome && alignment.matches.get(piece)?.shared),
  );
  const rearranged = gone.length === 0;
  if (rearranged && keepsOperandOrder(rewrite, pieces)) return [];
  const illustrates = first.clause.role === 'aside' || first.clause.sentence.leadIn?.clauses.at(-1)?.role === 'aside';
  const shortened =
    gone.length > 0 &&
    gone.every((piece) =>
      added.some(
        (term) => (term.type === 'literal' && piece.key.endsWith(`.${term.key}`)) || term.key.endsWith(`.${piece.key}`),
      ),
    );
  const facts = {
    rearranged,
    illustrates,
    shortened,
    partly: gone.length > 0 && gone.length < pieces.length,
    marked: first.code !== undefined,
    flag: gone.some((piece) => piece.text.startsWith('-')),
    replaced: added.some((term) => term.type === 'literal'),
    saidElsewhere: gone.length > 0 && gone.every((piece) => alignment.vocabulary.has(piece.key)),
    clauseGone: first.clause.terms.every((term) => !alignment.matches.has(term)),
    spelledOut:
      gone.length > 0 &&
      gone.every((piece) => piece.key.split(/[_-]/).every((part) => added.some((term) => term.text === part))),
  };
  const contiguous = gone.length > 0 && (gone.at(-1)?.index ?? 0) - (gone[0]?.index ?? 0) === gone.length - 1;
  const span =
    facts.partly && contiguous ? spanOf(gone) : pieces.length > 1 && first.code ? first.code : spanOf(pieces);
  return [
    {
      test: 'literal',
      kind: 'literal',
      span,
      clause: first.clause,
      clear: !illustrates && !shortened && (facts.marked || first.clause.mood !== 'descriptive' || !facts.clauseGone),
      facts,
    },
  ];
}

/** Case matters in code. A plain word may open a sentence, so it is compared without it. */
function isSpelledAlike(piece: Term, partner: Term | undefined): boolean {
  return partner !== undefined && (partner.type !== 'literal' || !piece.code || partner.text === piece.text);
}

function occursIn({ alignment, counterparts }: Rewrite, pieces: Term[]): boolean {
  const { start, end } = spanOf(pieces);
  const written = alignment.before.text.slice(start, end);
  if (counterparts.some(({ text }) => containsWhole(withChoicesOf(written, text), written))) return true;
  return pieces.some((piece, at) => {
    const anchor = partnerOf(alignment, piece);
    return (
      anchor &&
      pieces.every((other, offset) => {
        const term = alignment.after.terms[anchor.index - at + offset];
        return term?.text.toLowerCase() === other.text.toLowerCase() && isSpelledAlike(other, term);
      })
    );
  });
}

/** `png|jpeg` is not lost when it becomes `png|jpeg|webp`, so the choices that are new are left out. */
function withChoicesOf(literal: string, text: string): string {
  if (!literal.includes('|')) return text;
  return text.replace(/\|[\w-]+/g, (choice) => (`|${literal}`.includes(choice) ? choice : ''));
}

/** Options may move, each with its value. Operands may not: `cp a b` is not `cp b a`. */
function keepsOperandOrder({ alignment }: Rewrite, pieces: Term[]): boolean {
  let reached = -1;
  return pieces.every((piece, at) => {
    const index = partnerOf(alignment, piece)?.index ?? 0;
    const previous = pieces[at - 1];
    if (piece.text.startsWith('-')) return true;
    if (previous?.text.startsWith('-') && partnerOf(alignment, previous)?.index === index - 1) return true;
    const inOrder = index > reached;
    reached = index;
    return inOrder;
  });
}

function containsWhole(text: string, literal: string): boolean {
  const at = text.indexOf(literal);
  const end = at + literal.length;
  return at >= 0 && !/[\w./-]/.test(text.charAt(at - 1)) && !/^(?:[\w/-]|\.\w)/.test(text.slice(end, end + 2));
}
