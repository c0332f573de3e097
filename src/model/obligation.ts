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

/** An obligation of the baseline's instruction that the candidate's drops or weakens. */
export interface Loss {
  kind: ObligationKind;
  /** A verbatim substring of the baseline's text, as short as still names the obligation. */
  span: string;
  /** The baseline's sentence that holds the span. */
  sentence: string;
  /** The candidate's closest sentence, or `''` when nothing is close. */
  nearest: string;
}

export interface InstructionComparison {
  /** Certain enough to fail the gate. */
  lost: Loss[];
  /** Worth a reviewer's look. */
  suspected: Loss[];
}
