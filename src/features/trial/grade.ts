import { compilePattern } from '../../compare/pattern.js';
import type { TrialFact, TrialTask, Wording } from '../../model/schemas/trial.js';
import type { GradedFact } from '../../model/schemas/trial-result.js';
import { escapeRegExp } from '../../model/wording.js';

/** Letters and digits, but not those of the scripts that put no space between words. */
const WORD = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}])[\p{L}\p{M}\p{N}]`;

/** `T-7` is not in `T-70`, nor `5` in `1.5`, nor `36` in `T-36`. */
function wholePhrase(phrase: string): RegExp {
  const has = (edge: string): boolean => new RegExp(edge, 'u').test(phrase);
  const parts = [
    has(`^${WORD}`) && `(?<!${WORD}_?)`,
    has(String.raw`^\d`) && String.raw`(?<!\d\.|${WORD}-)`,
    has(String.raw`^\d{3}(?!\d)`) && String.raw`(?<!\d,)`,
    escapeRegExp(phrase).replace(/\s+/g, '\\s+'),
    has(String.raw`\d$`) && String.raw`(?!\.\d|,\d{3}(?!\d))`,
    has(`${WORD}$`) && `(?!_?${WORD})`,
  ];
  return new RegExp(parts.filter(Boolean).join(''), 'iu');
}

/** The words of `text`, verbatim, that the first matching wording finds. */
export function findSpan(text: string, wordings: readonly Wording[] = []): string | undefined {
  const spanOf = (wording: Wording): string | undefined => {
    if (typeof wording === 'string') return wholePhrase(wording.trim()).exec(text)?.[0];
    const matcher = compilePattern(wording.pattern, true).matcher(text);
    return matcher.find() ? text.slice(matcher.start(), matcher.end()) : undefined;
  };
  return wordings.map(spanOf).find((span) => span !== undefined);
}

export function meetsWordings({ anyOf, noneOf }: TrialFact, answer: string): boolean {
  return (!anyOf || findSpan(answer, anyOf) !== undefined) && findSpan(answer, noneOf) === undefined;
}

/** Without an answer every fact is missed, even one that silence would meet. An `assert` is missed until it is read. */
export function grade(facts: readonly TrialFact[], answer: string | undefined): GradedFact[] {
  return facts.map((fact) => {
    const { id, anyOf, noneOf, critical = false } = fact;
    if (answer === undefined) return { id, critical, met: false, span: null };
    const [span, forbidden] = [findSpan(answer, anyOf), findSpan(answer, noneOf)];
    const met = fact.assert === undefined && meetsWordings(fact, answer);
    return { id, critical, met, span: met ? (span ?? null) : null, forbidden };
  });
}

/** Whether it takes words to meet a fact. One that only forbids is met by saying nothing. */
export function needsAnswer(fact: TrialFact): boolean {
  return !grade([fact], '')[0]?.met;
}

/** The words of a prompt that would meet a fact, were they repeated. */
export function spanInPrompt({ prompt }: TrialTask, { anyOf }: TrialFact): string | undefined {
  return findSpan(prompt.replace(/\{(output|detail)\}/g, '\n'), anyOf);
}
