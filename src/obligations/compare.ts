import type { InstructionComparison } from '../model/obligation.js';

export function compareInstructions(_before: string, _after: string): InstructionComparison {
  return { lost: [], suspected: [] };
}
