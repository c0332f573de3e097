import type { Passage } from './document/model.js';
import { splitPassages } from './document/passages.js';
import { isAside, purposeOf } from './document/purpose.js';
import { wordingOf } from './edits/hunks.js';

/** Gives the path of another instruction that holds a sentence, by its `sayingOf`. */
export type Elsewhere = (saying: string) => string | undefined;

const DENIAL = /\b(?:not|never|no|avoid|forbidden|optional(?:ly)?|may|if|when|unless)\b|n['’]t\b/i;

/** A sentence as it is looked up in other instructions. Under "Never:" or "If it fails:" it says something else. */
export function sayingOf(text: string, passage: Passage): string {
  const { leadIn } = passage;
  const lead = leadIn ? wordingOf(text, leadIn) : '';
  return `${DENIAL.test(lead) ? lead : ''} ${wordingOf(text, passage).replace(/[.;]$/, '')}`.toLowerCase();
}

export function sayingsIn(text: string): string[] {
  return splitPassages(text).flatMap((passage) => (isAside(purposeOf(text, passage)) ? [] : sayingOf(text, passage)));
}
