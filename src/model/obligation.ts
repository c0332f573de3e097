export const OBLIGATION_KINDS = [
  'action',
  'actor',
  'precondition',
  'order',
  'count',
  'scope',
  'evidence',
  'prohibition',
  'modality',
  'stop',
  'literal',
] as const;

export type ObligationKind = (typeof OBLIGATION_KINDS)[number];

/** Where something stands in the baseline's instruction. */
export interface TextPlace {
  /** The first and the last line, counted from 1. */
  lines: [number, number];
  /** The heading above it, or `''`. */
  heading: string;
}

/** A run of changed blocks, verbatim. Either side may be `''`. */
export interface TextChange extends TextPlace {
  before: string;
  after: string;
}

export interface LostWords {
  kind: ObligationKind;
  span: string;
}

/** An obligation of the baseline's instruction that the candidate's drops or weakens. */
export interface Loss extends TextPlace {
  kind: ObligationKind;
  /** A sentence, a list item or a section of the baseline, verbatim. */
  span: string;
  /** The words in it that were lost, each as short as still names an obligation. */
  parts?: LostWords[];
  /** Present if nothing is left of it, or if it is all there but gained a condition or an exception. */
  fate?: 'removed' | 'exempted';
  /** The baseline's sentences that hold the span. */
  sentence: string;
  /** The candidate's closest sentence, or `''` when nothing is close. */
  nearest: string;
  /** It is a plain edit, such as a deleted rule, which takes no weighing. */
  isPlain: boolean;
  /** Set if a reader found it, with its reason. */
  by?: 'reader';
  why?: string;
}

/** A path, address, name or number that gave way to another. The place and the sentences are those of the first time. */
export interface LiteralSwap extends TextPlace {
  from: string;
  to: string;
  count: number;
  sentence: string;
  nearest: string;
}

/** Sentences that left an instruction and stand in another. */
export interface MovedText extends TextPlace {
  sentences: string[];
  /** The other instruction's path. */
  to: string;
}

export interface InstructionComparison {
  changes: TextChange[];
  /** Certain enough to fail the gate. */
  lost: Loss[];
  /** Worth a reviewer's look, the likeliest first. */
  suspected: Loss[];
  replaced: LiteralSwap[];
  moved: MovedText[];
  /** The changed sentences that no loss, swap or move accounts for, one a line. */
  rest: { before: string; after: string };
}
