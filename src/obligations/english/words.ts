import { entries, stemSet } from './stem.js';

export function wordSet(list: string): ReadonlySet<string> {
  return new Set(entries(list));
}

export const DETERMINERS = wordSet('a an the this that these those your its their our my his her another');

export const PRONOUNS = wordSet(`it them they you we i he she him us me there it's they're you're you've you'll we're
  we've we'll that's there's they've itself themselves something someone somebody ones what which who whom whose
  whatever whichever whoever here`);

export const PREPOSITIONS = wordSet(`of to in on at by for from with into onto via through across against about as
  between among inside around toward towards along using like near behind w/`);

/** Finite forms of "be", "have" and the like: they mark a clause that has a subject. */
export const AUXILIARIES = wordSet(`is are was were has have had does did will would isn't aren't wasn't weren't hasn't
  haven't doesn't didn't won't it's they're you're you've there's that's`);

/** Words that bind nobody: glue, courtesy and emphasis. */
export const FILLER = wordSet(`be been being am having do doing up out off down back away also too just very really
  quite please kindly thanks thank simply absolutely definitely certainly actually basically essentially truly extremely
  highly strongly carefully careful important importantly crucial critical vital note remember reminder warning caution
  attention tip now ever even else either whether how where why than such yet already still great good okay hello hi
  sure well much more many able going way ways thing things kind kinds sort time times total etc incl including
  respectively instead rather therefore thus hence additionally furthermore moreover anyway indeed course properly
  correctly accordingly appropriate appropriately given following follows go_ahead keep_in_mind bear_in_mind be_aware
  at_all of_course in_order in_that_case in_this_case for_any_reason in_addition as_well at_this_point a_moment
  it_is_important whatsoever strictly let let's lets means mean get gets got getting make makes made making take takes
  taken taking come comes go goes happens happen happened occurs occur occurred turns_out currently step steps rule
  rules under_any_circumstances in_any_way in_any_form on_behalf_of and_so_on you_should_note note_that please_note
  be_advised read_carefully as_follows allows_you_to lets_you this_tool at_any_cost came took went so_far
  it_is_essential moment at_any_moment whoever remain remains based underlying a_lot quick_reminder we_need_you friendly
  gentle merely please_remember heads_up fyi sorry apologies appreciate cheers hey folks obviously clearly honestly
  seriously utterly totally naturally needless importance matter matters sake make_certain perfectly fairly somewhat bit
  lot lots anyhow plainly literally sometime concerns concerning regarding respect in_fact the_fact_that purposes involved involves
  for_that_reason for_this_reason to_continue to_proceed in_which_case a_chance take_your_time in_the_past to_do_so
  to_be_safe to_be_clear in_short as_always as_usual above_all in_practice in_particular of_these oops whoops hmm
  as_a_reminder and_the_like and_similar and_so_forth powerful flexible easy with_that_in_mind
  if_you_wouldn't_mind if_you_don't_mind if_you_would if_you_please that_said that_being_said having_said_that by_the_way
  needless_to_say as_you_know as_mentioned as_noted for_the_record to_be_honest no_worries don't_worry
  good_luck in_any_case in_any_event either_way in_either_case in_both_cases a_period_of for_the_purpose with_regard_to
  with_respect_to in_terms_of when_it_comes_to in_the_process_of the_course_of in_question at_hand a_total_of
  it_turns_out you_find_that you_notice_that it_happens_that hereby herein thereof therein forthwith aforementioned
  where_you_left_off without_fail and_no_sooner and_no_earlier and_not_before along_the_way for_real latter to_repeat
  i_repeat once_again no_doubt awesome phew alright yay wow oh ah hooray congratulations before_i_forget
  take_a_deep_breath be_so_kind we_are_afraid we're_afraid i'm_afraid good_morning good_afternoon good_evening
  cannot_stress_enough can't_stress_enough cannot_emphasize_enough
  cannot_emphasise_enough former good_news to_put_it to_sum_up to_be_precise with_that with_this`);

export const GLUE = new Set([...FILLER, ...DETERMINERS, ...PRONOUNS, ...PREPOSITIONS, ...AUXILIARIES, 'one']);

/** Words that a terse rewrite leaves out without changing what is asked. */
export const LIGHT = stemSet(`use run perform execute call invoke provide give put set keep have become seem appear look
  see find notice encounter hit reach receive return show say try attempt want need require start begin finish complete
  continue proceed work tool command task item file value field number amount result output response message content
  information detail data process procedure operation action case situation point part place piece section list
  checklist instruction guide current existing new next actual specific particular certain various available
  corresponding associated related respective clear brief short quick small simple proper help handle apply contain
  exist present system project repository code parameter argument flag option directory folder name named called status
  state type form format order end last do agent assistant moment second third hold true pass add create write send
  leave move follow request change issue problem question answer person again first open entry event location level area
  side way context purpose version line text word term member engineer obtain supply full right pick earlier
  carry_on keep_going go_on move_on stay long length ensure serve consist make_use carry_out conduct undertake
  go_through work_through deal happen bring turn pick_up reach_out manner basis fashion period object key slot treat belong come_back sit carry look_at
  enter include regard consider count_as submit act fire raise arise arrive remember decide choose know fall drop land
  turn_up show_up end_up bother worry care feel hand go_over due relevant involve represent describe refer meant
  intend suppose plan session day today moment instance occasion ready whole individual piece bit body matter honest upfront further`);

/** Words that narrow an obligation, so that it asks less without them. As written: "clean" does, "cleaning" not. */
export const NARROWING = wordSet(`same exact verbatim identical original explicit written signed separate independent
  fresh clean unique own consecutive immediately staging production local remote private public internal external
  read_only unchanged unmodified approved verified validated assigned matching latest oldest newest smallest failing
  failed open active affected manual dedicated isolated encrypted temporary primary official direct valid durable
  individually atomic sandbox dry_run human senior different another second quiet silently bounded raw measured
  real live sealed sterile mutual prior advance timestamped masked redacted in_writing one_at_a_time licensed authorized
  certified registered exactly explicitly independently separately manually directly locally privately securely
  personally qualified named designated unused expired merged paid settled confirmed reviewed tested pinned trusted
  inclusive exclusive`);

/** Words that forbid or withhold with no "not". */
export const NEGATIVE = stemSet(`skip omit exclude ignore alone untouched unchanged unmodified intact as_is reject
  refuse decline deny prevent block stop halt wait pause hold withhold leave keep preserve retain read_only off_limits
  disable suppress redact mask strip remove drop quiet silent private confidential secret missing absent lack fail
  free empty zero stay remain bypass defer postpone abort cancel forbid prohibit ban hide final unknown unclear
  cap limit restrict confine separate distinct apart protect guard immutable frozen resist`);

/** Words that put an opinion where a standard was. */
export const VAGUE = wordSet(`appropriate appropriately reasonable reasonably suitable decent enough sufficient sensible
  promptly soon shortly timely judgement judgment usual similar comparable roughly convenient whatever whichever seems
  seem looks likely probably plausible believe feel think confident satisfied comfortable mind aware careful care
  caution best good fit nearby general small later somewhere someone anyone anywhere wherever freely`);

/** Words with which "once" or "one" can be said another way: "never again", "not concurrently". */
export const REPETITION = wordSet(`again second repeat retry retries rerun reruns resend resends duplicate duplicates
  another concurrently simultaneously in_parallel twice individually separately sequentially one one_at_a_time
  one_by_one singly serially multiple own unique shared share reuse reused separate several more further 2nd in_turn next exclusive alone`);

/** Those whom the reader talks to, and whom a terse rewrite leaves unsaid. */
export const AUDIENCE = stemSet(
  'user customer person caller client patient guest traveler traveller passenger candidate reader',
);

const ACTORS = wordSet(`user human operator owner maintainer reviewer admin administrator manager lead supervisor
  engineer developer author customer client approver coordinator worker orchestrator subagent planner team dba sre
  on_call oncall security legal finance compliance hr doctor physician nurse pharmacist clinician lawyer attorney
  counsel editor analyst auditor officer director staff employee requester assignee caller recipient sender patient
  teacher student parent guardian technician specialist accountant controller bot ci yourself vendor supplier qa captain
  dispatcher driver guest tenant landlord candidate recruiter moderator commander person treasurer investigator herself
  himself themselves colleague peer partner executive chair president cfo ceo cto committee board department desk clerk
  agent contractor inspector pilot chef cashier foreman scientist researcher designer architect tester publisher
  producer consumer member committer contributor applicant buyer seller carrier broker underwriter adjuster paralegal
  surgeon therapist responder steward custodian sponsor holder dean instructor head vp counsellor counselor coach tutor
  professor registrar librarian curator translator interpreter reporter photographer mechanic electrician plumber
  installer surveyor assessor examiner referee judge notary solicitor barrister trustee banker teller trader bookkeeper
  payroll procurement marketing receptionist concierge housekeeper guard warden ranger vet veterinarian dentist midwife
  paramedic radiologist anaesthetist anesthetist consultant caseworker carer caregiver resident passenger traveller
  traveler borrower lender claimant policyholder cardholder interviewer organizer organiser volunteer principal
  superintendent secretary founder ciso pi pm advisor adviser mentor witness signatory verifier checker`);

/** Matched as written, because "reviewer" and "review" share a stem. */
export function isActor({ text }: { text: string }): boolean {
  return ACTORS.has(text) || ACTORS.has(text.replace(/'?s$/, ''));
}

/** Common words of languages that share English's alphabet, and that English lacks. */
export const FOREIGN = wordSet(`el la los las del una que por para con antes después nunca solo es y en se su le les des
  du une et est pas ne avant après vous dans sur avec puis der das und nicht ist ein eine den dem mit vor nach nur sie
  zu wenn dann bitte il di che della prima dopo gli não uma depois em de het een niet voor och att inte nie się`);
