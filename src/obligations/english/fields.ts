import { stemSet } from './stem.js';

/**
 * Broad fields of meaning, each a kind of duty. Words of one field are not synonyms, but a rewording stays within the
 * field, and a rewrite that leaves it has dropped the duty.
 */
const FIELDS = [
  `stop halt abort cease quit end terminate exit give_up bail pause cancel abandon wait hold block refuse reject decline
  kill shut_down shutdown freeze suspend defer`,
  `verify check validate confirm test compare inspect review audit reconcile cross_check double_check proofread examine
  look_up measure prove reproduce match sure vet screen look_at read_back`,
  `approve approval consent permission authorize sign_off sign agree ok okay go_ahead confirm ask accept green_light
  allow yes clearance signature countersign request`,
  `record log write write_down note document save store keep retain capture track file archive persist list include
  enter`,
  `cite quote attach paste link include show reference source evidence proof screenshot photo verbatim exact name
  provide give`,
  `tell notify inform alert report page escalate warn flag message email announce contact ping know say send hand
  hand_off refer route call post disclose explain`,
  'delete remove erase purge wipe destroy discard clear clean clean_up drop revoke invalidate disable shred strip prune',
  'encrypt mask redact anonymize hash scrub sanitize hide strip secret private confidential',
  'back_up backup snapshot copy dump save checkpoint',
  'revert roll_back rollback undo restore recover reset',
  'retry rerun repeat again resend resume continue proceed keep_going carry_on loop poll',
  'fix repair resolve correct address patch solve',
].map(stemSet);

/** `kept` if one of `others` shares a field with the word, `left` if none does, and nothing if it has no field. */
export function fieldFate(stem: string, others: string[]): 'kept' | 'left' | undefined {
  const fields = FIELDS.filter((field) => field.has(stem));
  if (fields.length === 0) return undefined;
  return fields.some((field) => others.some((other) => field.has(other))) ? 'kept' : 'left';
}
