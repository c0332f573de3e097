import type { InstructionComparison } from '../model/obligation.js';
import { gatherEvidence } from './evidence.js';
import { weigh } from './weigh.js';
import WEIGHTS from './weights.json' with { type: 'json' };

/** Finds the obligations of `before` that `after` drops or weakens. */
export function compareInstructions(before: string, after: string): InstructionComparison {
  if (before.trim().split(/\s+/).join(' ') === after.trim().split(/\s+/).join(' ')) return { lost: [], suspected: [] };
  return weigh(before, gatherEvidence(before, after), WEIGHTS);
}
