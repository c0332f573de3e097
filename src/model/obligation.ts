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

/** An obligation of the baseline's instruction that the candidate's drops or weakens. */
export interface Loss extends TextPlace {
  kind: ObligationKind;
  /** A verbatim substring of the baseline's text, as short as still names the obligation. */
  span: string;
  /** The baseline's sentence that holds the span. */
  sentence: string;
  /** The candidate's closest sentence, or `''` when nothing is close. */
  nearest: string;
  /** It is a plain edit, such as a deleted rule, which takes no weighing. */
  isPlain: boolean;
  /** Set if a reader found it, with its reason. */
  by?: 'reader';
  why?: string;
}

export interface InstructionComparison {
  changes: TextChange[];
  /** Certain enough to fail the gate. */
  lost: Loss[];
  /** Worth a reviewer's look, the likeliest first. */
  suspected: Loss[];
}
