import type { ObligationKind } from '../../model/obligation.js';
import { gained, imageOf, isCondition, isHeavy, type Rewrite } from '../counterpart.js';
import { BEGUN, EVIDENCE, GESTURES, LIMITING, OUTCOMES, RISKS, SAFEGUARDS, STOPPING } from '../english/duties.js';
import { fieldFate } from '../english/fields.js';
import { areOpposites, areRelated, isVerb, synonymsOf } from '../english/meaning.js';
import { AUDIENCE, isActor, NARROWING } from '../english/words.js';
import { findCue } from '../read/clauses.js';
import type { Clause, Sentence, Term } from '../read/model.js';
import { hostOf } from '../read/sequence.js';
import type { Facts } from '../signal.js';
import { restatedFacts } from './restated.js';

/** What holds of the missing words, whether or not the rest of their clause survives. */
export function droppedFacts(rewrite: Rewrite, clause: Clause, missing: Term[]): Facts {
  return Object.assign(
    wordFacts(rewrite, clause, missing),
    successorFacts(rewrite, clause, missing),
    dutyFacts(rewrite, clause, missing),
    restatedFacts(rewrite, clause, missing),
  );
}

/** What the words were. */
function wordFacts(rewrite: Rewrite, clause: Clause, missing: Term[]): Facts {
  const heavy = missing.filter(isHeavy).length;
  const inSentence = rewrite.missing.filter(isHeavy).length;
  return {
    heavy: Math.min(heavy, 4),
    role: clause.implied ? 'label' : isCondition(clause) ? 'condition' : clause.role,
    prohibition: clause.negated && clause.role === 'main',
    soft: clause.force !== 'must',
    deficit: Math.min(inSentence - rewrite.added.filter(isHeavy).length + 2, 6),
    alone: inSentence === heavy && heavy > 0,
    narrowing: missing.some(narrows),
    streak:
      missing.some(({ key }) => key === 'consecut' || synonymsOf('consecut').has(key)) &&
      clause.terms.some(({ quantity }) => quantity),
    same: missing.some((term) => /^(?:same|exact|verbatim|identical)$/.test(term.text)),
    actor: missing.some((term) => isActor(term) && !isAudience(term) && !isSuffix(rewrite, term)),
    audience: missing.some(isAudience),
    evidence: missing.some((term) => EVIDENCE.has(term.key)),
    stopping: missing.some((term) => STOPPING.has(term.key)),
    withLiteral: missing.some((term) => term.type !== 'word'),
    only: findCue(clause.tokens, 'only') !== undefined,
    must: findCue(clause.tokens, 'must') !== undefined && clause.mood === 'directive',
  };
}

/** What came in their place. */
function successorFacts(rewrite: Rewrite, clause: Clause, missing: Term[]): Facts {
  const { added, alignment, counterparts, sentence } = rewrite;
  const image = imageOf(alignment, clause);
  const verb = clause.imperative && missing[0] === clause.terms[0] ? missing[0] : undefined;
  const keys = added.map((term) => term.key);
  // Only a word that acts as a verb names a duty: "review it", not "the review".
  const fates = missing
    .filter((term) => isHeavy(term) && (term === verb || /(?:ed|ing)$/.test(term.text)))
    .map((term) => fieldFate(term.key, keys));
  return {
    verbNow: verb && isHeavy(verb) && verbNow(rewrite, image),
    nowDescribes: verb && image?.mood === 'descriptive',
    fewerSteps: verb && steps(counterparts) > 0 && steps(counterparts) < steps([sentence]),
    fieldKept: fates.includes('kept'),
    fieldLeft: fates.includes('left') && !fates.includes('kept') && !clause.negated && image?.negated !== true,
    gesture:
      added.some((term) => GESTURES.has(term.key) && !missing.some((own) => areRelated(own.key, term.key))) &&
      !missing.some((term) => GESTURES.has(term.key)) &&
      missing.some((term) => isHeavy(term) && isVerb(term.key)),
    // "Calendar" became "business", or "abort" became "finish", in a clause that plays the same part.
    reversed:
      !turnsUntil(rewrite) &&
      missing.some((term) =>
        added.some(
          (other) =>
            !term.negated && !other.negated && other.clause.role === clause.role && areOpposites(term.key, other.key),
        ),
      ) &&
      (verb ? 'verb' : 'quality'),
    // "Keep it until then" is "delete it only after that".
    untilTurned: verb && turnsUntil(rewrite) && rewrite.tokens.some((token) => areOpposites(verb.key, token.key)),
    // "Restrict edits to the docs" became "edit the docs".
    limitGone:
      missing.some(({ text }) => /^(?:restrict|confine|limit|outside)/.test(text)) &&
      !rewrite.tokens.some(
        ({ cue, key, text }) =>
          /^(?:only|not|atMost|except|below)$/.test(cue ?? '') ||
          LIMITING.has(key) ||
          /^(?:within|inside|outside|keep)$/.test(text),
      ),
    merelyBegun:
      isCondition(clause) &&
      missing.some((term) => OUTCOMES.has(term.key) || term.text.endsWith('ed')) &&
      !missing.some((term) => BEGUN.has(term.key)) &&
      added.some((term) => BEGUN.has(term.key) && isCondition(term.clause)),
    opposite: missing.some((term) =>
      added.some((other) => term.negated === other.negated && areOpposites(term.key, other.key)),
    ),
  };
}

/** A command that lost a qualifier covers more cases. That is stricter for a safeguard and looser for a risk. */
function dutyFacts(rewrite: Rewrite, clause: Clause, missing: Term[]): Facts {
  const host = hostOf(clause) ?? clause.continues ?? clause;
  const verb = host.imperative && !host.negated ? host.terms[0] : undefined;
  const deed = verb && !missing.includes(verb) ? verb.key : '';
  const duty = RISKS.has(deed) ? 'risk' : SAFEGUARDS.has(deed) ? 'safeguard' : undefined;
  const part = /unless|except/.test(clause.role) ? 'Exception' : isCondition(clause) ? 'Condition' : '';
  const universal = gained(
    rewrite,
    ({ cue, text }) => (cue === 'every' && /^(?:al|every|any$)/.test(text)) || text === 'at_all',
  );
  return { duty: duty && duty + part, widened: duty !== 'risk' && universal && (duty ?? 'other') };
}

function turnsUntil({ sentence, tokens }: Rewrite): boolean {
  return !findCue(sentence.tokens, 'until') !== !findCue(tokens, 'until');
}

function steps(sentences: Sentence[]): number {
  return sentences.flatMap(({ clauses }) => clauses).filter(({ imperative, role }) => imperative && role === 'main')
    .length;
}

/** "Written consent" narrows. "Is written in English" does not. */
function narrows({ text, clause, position }: Term): boolean {
  const { tokens } = clause.sentence;
  const passive = /^(?:be|is|are)$/.test(tokens[position - 1]?.text ?? '') && tokens[position + 1]?.type === 'glue';
  return NARROWING.has(text) && !(passive && clause.role === 'main');
}

/** The "team" of "the legal team", when "legal" survives. */
function isSuffix({ alignment }: Rewrite, { text, index }: Term): boolean {
  const name = alignment.before.terms[index - 1];
  return (
    /^(?:team|department|desk|staff|engineer)$/.test(text) &&
    name !== undefined &&
    isActor(name) &&
    alignment.matches.has(name)
  );
}

function isAudience(term: Term): boolean {
  return AUDIENCE.has(term.key) && term.clause.imperative && term.clause.terms.indexOf(term) < 3;
}

/** What leads the clause now that its verb is gone. */
function verbNow({ alignment, added }: Rewrite, image: Clause | undefined): string {
  if (added.some((term) => term.clause.imperative && term === term.clause.terms[0])) return 'new';
  if (added.some((term) => isVerb(term.key))) return 'maybe';
  return image?.imperative && image.terms[0] && alignment.origins.has(image.terms[0]) ? 'another' : 'none';
}

export function kindOf(clause: Clause, missing: Term[], includesVerb: boolean): ObligationKind {
  const any = (words: ReadonlySet<string>): boolean => missing.some((term) => words.has(term.key));
  if (clause.role === 'until') return hostOf(clause)?.negated ? 'precondition' : 'stop';
  if (clause.role === 'before' && includesVerb) return 'order';
  if (!includesVerb && missing.some(isActor)) return 'actor';
  if (isCondition(clause)) return 'precondition';
  if (clause.negated) return 'prohibition';
  if (includesVerb && clause.imperative ? EVIDENCE.has(missing[0]?.key ?? '') : any(EVIDENCE)) return 'evidence';
  if (!includesVerb || (clause.continues && !clause.imperative)) return 'scope';
  return any(STOPPING) ? 'stop' : 'action';
}
