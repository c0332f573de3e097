import type { Draft } from '../model/draft.js';
import type { Allowance, Migration } from '../model/schemas/migration.js';
import { listed } from '../model/wording.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'justification-missing'> = {
  id: 'justification-missing',
  severity: 'fail',
  waivedBy: 'never',
  isFixed: true,
  isMendedByEditing: true,
};

export const JUSTIFICATION_FIELDS = ['consumer', 'evidence', 'alternatives'] as const;

const PLACEHOLDER =
  /^(?:(?:todo|wip|placeholder)\s*(?:[:(–—-].*)?|(?:tbd|tba|fixme|xxx+|lorem ipsum)\b.*|n\/?a|none|no|yes|ok|null|nil|later|test|foo|bar|unknown|because|needed|see above|same|fill (?:me|this) in|<.*>|\[[^\]]*\]|\{.*\}|(.)\1*|[^\p{L}\p{N}]*)$/isu;

/** The prompts that a template shows, which are no answers. */
const PROMPTS =
  /^(?:who reads the added output|a link, a file, or a trial|why removing redundancy, or keeping the limit)/i;

export function isAnswer(field: string, text: string): boolean {
  const answer = text.trim().replace(/\.$/, '');
  return !(
    PLACEHOLDER.test(answer) ||
    /^TODO\b/.test(answer) ||
    PROMPTS.test(answer) ||
    answer.toLowerCase() === field
  );
}

export function raisesBudget({ rule, key = '', upTo }: Allowance): boolean {
  return rule === 'contract-weakened' ? /^(budget\b|max$|growth$|perUnit$|hard$)/.test(key) : upTo !== undefined;
}

/** The words of `evidence` that read as paths of files. */
export function evidenceFiles(evidence: string): string[] {
  const words = evidence
    .replace(/\b[a-z][\w+.-]*:\/\/\S+/gi, ' ')
    .split(/[\s()[\]`"']+/)
    .map((word) => word.replace(/[.,;:]+$|[:#].*$/g, ''));
  const isPath = (word: string): boolean =>
    /^(?![\w-]+\.[a-z]+\/)\S*\/\S*\.[a-z]\w{0,4}$/i.test(word) ||
    /^[\w.-]+\.(md|txt|jsonl?|csv|tsv|pdf|html|log|ya?ml|png)$/i.test(word);
  return words.filter(isPath);
}

/** `evidenceFault` says what is wrong with the files that the evidence names, if anything. */
export function justificationMissing(migration: Migration, evidenceFault: string | undefined): Draft[] {
  const entry = migration.allow.findIndex(raisesBudget);
  if (entry < 0) return [];
  const unanswered = JUSTIFICATION_FIELDS.filter((field) => !isAnswer(field, migration.justification?.[field] ?? ''));
  const fault =
    unanswered.length > 0 ? `it has no real ${listed(unanswered.map((field) => `\`${field}\``))}` : evidenceFault;
  if (!fault) return [];
  return [
    {
      rule: 'justification-missing',
      message: `The migration ${migration.id} raises a budget without a full justification: ${fault}.`,
      next:
        'Under `justification`, say who reads the added output (`consumer`), what shows that it helps (`evidence`), ' +
        'and why trimming or bounding it is worse (`alternatives`).',
      file: migration.file,
      line: migration.lines[entry],
    },
  ];
}

/** A result about other outputs justifies nothing, whatever the migration allows. */
export function trialRejected({ id, file, lines }: Migration, cause: string): Draft {
  return {
    rule: 'justification-missing',
    message: `The \`evidence\` of the migration ${id} does not hold: ${cause}.`,
    next: 'Try this change with `contract trial NAME --report json=FILE`, against the same baseline, and name a result that does not refute it.',
    file,
    line: lines[0],
  };
}
