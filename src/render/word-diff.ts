import { diffWords } from 'diff';

export interface WordRun {
  text: string;
  is: 'same' | 'removed' | 'added';
}

/** Past this many edits the texts have too little in common for a diff to help. */
const MOST_EDITS = 400;

export function wordDiff(before: string, after: string): WordRun[] {
  const runs = diffWords(before, after, { maxEditLength: MOST_EDITS });
  if (!runs)
    return [
      { text: before, is: 'removed' },
      { text: after, is: 'added' },
    ];
  return runs.map(({ value, added, removed }) => ({ text: value, is: added ? 'added' : removed ? 'removed' : 'same' }));
}
