/** Before any data: a difference is innocent unless its test calls it clear. */
const UNCLEAR = -2;
const CLEAR = 3;
const EXCUSED = -2.5;
const LEANING = 0.7;

/** Facts that speak for a loss, and against one. The data may shrink their weight, but not reverse it. */
const FOR = new Set(
  `narrowing same actor evidence stopping opposite oppositeInPlace newActor unrelated gesture nowDescribes vaguer
    ownership participle unconditional listItem imperative alone known stated worded stressed pluralNow weakened marked
    flag partly crossed intact verbFlipped everyGone fieldLeft wholePhrase realConditionGone traded exception outcome
    surgical rarer limitGone reversed=verb reversed=quality requoted itemGone fewerSteps wordsGone prefixed word=once yours merelyBegun subject picked relisted turned must duty=risk duty=riskCondition duty=riskException newGate stranger streak guarding singled newPhrase modifier`.split(
    /\s+/,
  ),
);
const AGAINST = new Set(
  `related fieldKept saidHere saidByNegation saidByCue chained saidElsewhere inLiteral echoed mostlyEchoed
    saysFirst soft introduces predicts terse mood=descriptive mood=heading shortened spelledOut illustrates implied
    noRepeat offByOne sooner recast reworded gated negativeWord shared otherwise restricted hadIt restates limiting
    audience untilTurned widened=safeguard checksForBranch stopImplied headline anyNow choice duty=safeguardException iff glossesCode foil refersBack rate pair straddles demanded converse repeated chainedNow`.split(
    /\s+/,
  ),
);

export interface Prior {
  weight: number;
  sign: -1 | 0 | 1;
}

export function priorOf(feature: string): Prior {
  if (isOpenEnded(feature)) return { weight: 0, sign: 0 };
  const [test, fact] = feature.split('.');
  if (fact === undefined) return { weight: test === 'clear' ? CLEAR : UNCLEAR, sign: 0 };
  if (test === 'excuse') return { weight: EXCUSED, sign: -1 };
  const name = fact.replace(/>=\d$/, '');
  // Counts start level, since each step up would add the prior again.
  if (name === 'cut' || name === 'heavy') return { weight: 0, sign: 1 };
  if (name === 'reworded' && name !== fact) return { weight: 0, sign: test === 'structure' ? -1 : 0 };
  const sign = feature === 'polarity.opposite' ? -1 : FOR.has(fact) ? 1 : AGAINST.has(fact) ? -1 : 0;
  return { weight: sign * LEANING, sign };
}

/** Words: there are thousands, and only the data speaks for or against one. */
export function isOpenEnded(feature: string): boolean {
  return /^(?:new:|gone:)/.test(feature);
}
