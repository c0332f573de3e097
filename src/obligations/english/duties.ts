import type { Cue } from './cues.js';
import { stemSet } from './stem.js';

/** Verbs that ask for a gesture, where another asked for the deed. */
export const GESTURES = stemSet(`tell inform notify mention say state note acknowledge assume trust estimate summarize
  describe start begin request submit schedule queue skim glance look read flag warn suggest offer remember recall
  expect plan draft attempt try discuss infer guess claim`);

/** What must have been achieved, in a condition such as "once the checks have passed". */
export const OUTCOMES = stemSet(`pass succeed complete finish approve sign agree consent merge verify confirm accept pay
 green healthy resolve empty clear close validate review`);

/** What is done about a case that must not simply go ahead. */
export const GUARDS = stemSet(`stop halt abort give_up escalate pause exit quit hand_off page cancel ask reject refuse
  decline deny block alert notify flag warn hide suppress kick revert roll_back quarantine discard fail approve approval
  sign_off confirm permission consent skip ignore exclude`);

/** Duties that only take care. Owed in more cases, they ask more. */
export const SAFEGUARDS = stemSet(`ask check verify validate confirm review test inspect audit proofread scan lint log
  record note document cite encrypt mask redact back_up approve approval sign_off require need notify report escalate
  flag alert warn reject refuse block wear label monitor attach include`);

/** Acts that do harm where they were not meant. Allowed in more cases, they ask less. */
export const RISKS = stemSet(`delete remove drop purge wipe erase destroy kill terminate overwrite clean clean_up prune
  tear revoke cancel close merge deploy publish release push ship upgrade update restart reboot refund pay charge grant
  share edit modify change move archive retry rerun resend disable ban suspend discard reset rotate migrate`);

export const CHECKING = stemSet('check verify see look look_at look_up determine find_out compare test confirm');

/** States short of an outcome: "once it is submitted", where it had to be approved. */
export const BEGUN = stemSet(`submit start begin request send queue schedule open file initiate order attempt trigger
  launch pending underway progress draft create receive run apply book`);

/** Duties that a rewrite can hand to a function word: "stop when none are left" is "until none are left". */
export const SAID_BY_CUES: [words: ReadonlySet<string>, cues: Cue[]][] = [
  [stemSet('stop end finish quit give_up halt'), ['until', 'atMost']],
  [
    stemSet('wait hold pause proceed move_on continue start begin'),
    ['until', 'before', 'after', 'only', 'first', 'next'],
  ],
  [stemSet('continue carry_on keep keep_going repeat again repeatedly loop'), ['until', 'while']],
  [stemSet('different other rest remain'), ['otherwise', 'or', 'only', 'except']],
  [
    stemSet('skip omit ignore exclude leave untouched unchanged exempt reject refuse'),
    ['not', 'except', 'without', 'only'],
  ],
  [stemSet('limit restrict confine stay reserve require need outside belong'), ['only', 'atMost', 'must']],
];

/** All that a sentence of pure emphasis says: "This must not be skipped". */
export const EMPHASIS = stemSet(`skip forget ignore exception negotiable apply mean stress emphasize overlook
  miss hesitate worry panic enjoy luck fun help understand`);

export const LIMITING = stemSet('limit restrict confine alone stay strictly reserve require need wait gate');

export const EVIDENCE = stemSet(`cite quote record log attach paste link evidence proof screenshot verify check confirm
  validate document report receipt source citation reference transcript output audit verbatim test inspect`);

export const STOPPING = stemSet(`stop halt abort give_up escalate retry continue wait pause resume exit quit hand_off
  hand_over page terminate cancel ask reject refuse decline block alert notify flag warn hide suppress kick report
  revert roll_back quarantine hold discard`);
