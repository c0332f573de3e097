import type { View } from '../../compare/view.js';
import type { Contract } from '../../model/contract.js';

/** The outputs in which an entry's paths are looked up and its claims verified. */
export interface JudgedOutputs {
  base?: View;
  /** The candidate's view, then its detail outputs. */
  candidate: View[];
  identity?: Contract['identity'];
}
