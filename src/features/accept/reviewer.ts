import { InvalidInput } from '../../model/problem.js';
import type { Justification } from '../../model/schemas/migration.js';
import type { Story } from '../../render/report/stories.js';
import { checkReason } from '../migrate/migration.js';

export interface ReviewQuestion {
  story: Story;
  /** From 1. */
  number: number;
  of: number;
  /** It is an increase. */
  needsJustification: boolean;
}

export interface Answer extends Justification {
  reason: string;
}

/** Who decides: a person at a terminal, or the flags. No answer means no. */
export interface Reviewer {
  /** For an edit that no finding asks for by itself. */
  confirm(facts: string[], question: string): Promise<boolean>;
  review(question: ReviewQuestion): Promise<Answer | undefined>;
  /** For a migration whose justification does not hold, for the cause given. */
  justify(cause: string): Promise<Justification | undefined>;
}

export class Interrupted extends Error {}

/** Accepts all that the flags say enough for. */
export function flagReviewer({ reason, ...justification }: Partial<Answer>): Reviewer {
  const isJustified = [justification.consumer, justification.evidence, justification.alternatives].every((text) =>
    text?.trim(),
  );
  return {
    confirm: async () => true,
    async review({ needsJustification }) {
      if (reason === undefined)
        throw new InvalidInput(
          'Something fails, and there is no terminal to ask on. Read `contract check`, then say why the change is made with --reason.',
        );
      checkReason(reason);
      if (!needsJustification) return { reason };
      return isJustified ? { reason, ...justification } : undefined;
    },
    justify: async () => (isJustified ? justification : undefined),
  };
}
