import { entries } from './stem.js';

/** The words that give an instruction its structure, by what they do. They are matched as written, longest first. */
const CUES = {
  not: `not no never don't dont doesn't didn't isn't aren't wasn't weren't hasn't haven't hadn't won't can't cannot
    couldn't mustn't nor neither none nothing nobody nobody's no_one nowhere avoid avoiding refrain_from under_no_circumstances
    in_no_case on_no_account at_no_point at_no_time may_not no_longer steer_clear_of stay_away_from stay_out_of
    hands_off unable_to fails_to fail_to hold_off hold_off_on non ❌ 🚫 ⛔ ✗`,
  banned: `forbidden prohibited not_allowed not_permitted disallowed banned off_limits unacceptable not_acceptable
    out_of_bounds never_allowed never_permitted never_acceptable isn't_allowed aren't_allowed don'ts barred
    out_of_scope not_an_option ruled_out rules_out off_the_table out_of_the_question`,
  instead: 'instead_of rather_than in_place_of as_opposed_to',
  without: 'without w/o absent sans lacking',
  if: `in_the_unlikely_event if when whenever in_case in_case_of in_the_event in_the_event_of in_the_event_that
    provided_that as_long_as if_and_only_if so_long_as assuming on_condition_that any_time anytime every_time each_time
    in_cases_where wherever iff subject_to in_the_case_of suppose`,
  while: 'for_as_long_as while whilst during throughout',
  even: 'even_if even_when even_though regardless regardless_of no_matter whether_or_not irrespective_of even_for',
  unless: 'unless except_when except_if except_where barring',
  except: `except except_for other_than apart_from aside_from excluding with_the_exception_of besides save_for
    exception exceptions anything_but everything_but all_but with_the_sole_exception_of
    with_the_one_exception_of with_the_single_exception_of`,
  until: 'until till til up_until',
  after: 'after as_soon_as upon subsequent_to on_completion_of',
  before: 'before prior_to ahead_of in_advance_of leading_up_to pre precede precedes',
  next: `having_done_that the_last_step the_next_step the_final_step then afterwards afterward after_that after_which
    subsequently followed_by finally lastly thereafter after_this after_doing_so once_that_is_done once_that's_done
    at_which_point`,
  first: `first firstly beforehand up_front upfront in_advance start_by begin_by start_with begin_with before_that
    before_anything_else before_doing_anything_else before_doing_so first_of_all ahead_of_time to_start before_you_begin
    before_you_start before_starting_work first_thing as_a_first_step first_step the_first_thing`,
  anyOrder: `as_you_go any_sequence order_doesn't_matter no_set_order any_order either_order whichever_order whatever_order
    whatever_sequence whichever_sequence in_parallel concurrently simultaneously
    at_the_same_time meanwhile in_the_meantime no_particular_order at_any_point at_some_point at_any_time`,
  otherwise: 'otherwise or_else if_not failing_that in_all_other_cases',
  only: `only solely exclusively nothing_but nothing_else no_other nowhere_else no_one_else nobody_else
    anything_else any_other anywhere_else anyone_else everything_else limited_to restricted_to confined_to
    stick_to sole reserved_for only_ever no_one_other_than nobody_other_than no_one_but nobody_but nothing_other_than`,
  every: `all every every_single each any always whole entire entirely everything anything everyone everywhere both fully
    completely in_full per at_all_times without_exception no_exceptions`,
  some: `some most several a_few few a_couple_of part_of partial partially a_sample a_sample_of subset mostly mainly
    primarily sometimes occasionally periodically regularly representative relevant a_handful_of spot
    focus_on concentrate_on chiefly largely spot_check spot_checks a_selection_of a_random now_and_then from_time_to_time`,
  must: `must shall need_to needs_to have_to has_to required_to is_to are_to make_sure be_sure ensure ensuring
    making_sure mandatory required essential remember_to don't_forget do_not_forget never_forget don't_neglect
    do_not_neglect don't_fail_to do_not_fail_to not_to_forget take_care be_careful
    compulsory obligatory imperative see_to_it never_fail_to not_optional non_negotiable prerequisite prerequisites
    precondition obliged obligated expected_to on_you your_job responsible_for
    i_want_you_to we_want_you_to i_need_you_to we_expect_you_to we_ask_that`,
  should: `should shouldn't ought_to recommended recommend advisable advised preferably ideally prefer preferred
    preferable suggested encouraged discouraged try_to try_not aim_to aim_for strive_to good_idea best_to good_practice
    best_practice generally usually normally typically in_general as_a_rule in_most_cases best_effort do_your_best
    it_helps helpful nice_to_have would_be_good would_be_nice best_avoided worth wise appreciated make_an_effort
    guideline invited_to urged_to hope hopefully try_and attempt_to it's_best better_to good_to nice_to handy useful_to
     a_bonus a_plus tend_to lean_towards favour sensible desirable ought you'll_want_to wouldn't_hurt can't_hurt doesn't_hurt
    it_pays pays_to encourage frowned_upon not_ideal best_not better_not think_twice be_wary be_cautious sparingly
    as_a_guideline rule_of_thumb most_of_the_time good_habit good_form a_good_move best_if nice_if great_if
    would_be_great would_help would_be_ideal is_ideal is_best works_best it's_nice a_courtesy our_preference
    endeavor_to endeavour_to seek_to do_what_you_can make_every_effort reasonable_effort reasonable_efforts
    lean_toward the_aim_is_to the_goal_is_to prefers would_benefit good_habits best_practices good_practices
    ordinarily customary for_the_most_part is_typical is_usual is_the_norm most_people we'd_like we_would_like i'd_like is_risky is_unwise
    inadvisable not_great bad_idea bad_practice poor_form rather_you rarely seldom to_a_minimum
    best_left best_done best_kept best_handled best_made careful_about cautious_about go_easy exercise_caution use_caution`,
  may: `may can could might optional optionally consider feel_free free_to allowed permitted welcome_to okay_to ok_to
    fine acceptable if_you_like if_you_want if_you_wish if_desired up_to_you at_your_discretion no_need need_not
    needn't not_required not_necessary don't_need don't_have_to do_not_need do_not_have_to perhaps maybe
    want_to think_about good_judgement good_judgment your_judgment your_judgement discretion not_expected_to not_obliged not_mandatory not_essential
    not_compulsory not_obligatory not_needed not_strictly isn't_required aren't_required isn't_necessary isn't_mandatory
    isn't_essential isn't_needed not_a_hard not_a_strict not_a_rule not_a_requirement not_a_must no_obligation your_call your_choice voluntary
    discretionary at_liberty have_the_option no_pressure no_big_deal skippable wish_to no_requirement never_need never_have_to aren't_obliged isn't_obliged aren't_expected`,
  hedge: `get_a_chance get_the_chance have_time seems_useful seems_right seems_appropriate makes_sense within_reason
    as_best_you_can if_relevant where_relevant if_easy if_you_remember if_you_prefer if_you_feel at_your_convenience
    if_possible where_possible when_possible whenever_possible wherever_possible if_practical where_practical
    when_practical if_feasible where_feasible when_feasible if_you_can when_you_can where_you_can if_convenient
    when_convenient where_convenient if_time if_time_permits if_time_allows time_permitting if_you_have_time as_needed
    if_needed when_needed where_needed if_necessary when_necessary where_necessary as_necessary as_appropriate
    if_appropriate where_appropriate when_appropriate if_applicable where_applicable if_useful when_useful if_helpful
    as_far_as_possible as_you_see_fit where_reasonable if_available when_available eventually whenever_you_can
    wherever_you_can if_you're_able if_you_are_able as_much_as_possible to_the_extent_possible at_your_leisure
    whenever_practical wherever_practical whenever_convenient whenever_feasible wherever_feasible if_reasonable
    when_reasonable where_sensible if_sensible where_useful where_helpful if_it_helps when_time_allows as_time_allows
    when_time_permits as_time_permits if_there's_time if_there_is_time if_you_think if_you_care if_you'd_like if_warranted
    where_you_have if_you_happen too_often too_much too_many lightly unnecessarily needlessly excessively casually
    carelessly if_you_have_a_moment if_you_have_a_minute if_you_get_a_moment seems_worthwhile seems_necessary seems_best seems_wise
    if_you_can_help_it if_it_suits if_handy if_at_all_possible if_it's_easy if_it_is_easy time_permits time_allows
    get_a_sec have_a_sec get_a_minute have_a_minute`,
  why: `as_otherwise or_you'll or_you_will or_it_will or_they_will because since so so_that in_order_to so_as_to to_avoid to_prevent to_ensure as_this as_it as_they as_that
    as_these which_means this_way that_way the_reason_is due_to given_that lest which_helps which_keeps which_makes
    which_would which_can which_is_why this_ensures this_helps this_keeps this_prevents this_avoids this_lets
    this_makes this_allows rationale background fyi for_context historically`,
  example: `e.g e.g. eg for_example for_instance such_as example examples i.e i.e. ie in_other_words things_like
    think_of among_others something_like say_for_example to_name_a_few to_list_a_few be_it be_they`,
  and: 'and & + plus as_well_as along_with together_with',
  but: 'but however though although whereas',
  or: 'or and/or alternatively |',
  arrow: '-> => → ⇒ --> ⟶ ➜',
  atMost: `at_most no_more_than not_more_than up_to max maximum maximum_of ≤ <= or_fewer or_less cap capped limit
    at_the_most no_later_than no_longer_than no_larger_than no_greater_than no_higher_than tops ceiling or_below
    or_under or_lower no_bigger_than no_older_than at_the_latest`,
  atLeast: `at_least no_fewer_than no_less_than not_less_than min minimum minimum_of ≥ >= or_more or_higher or_above
    or_greater or_later or_newer or_longer no_sooner_than no_earlier_than no_smaller_than no_shorter_than
    no_lower_than at_the_earliest`,
  above: `more_than over above exceed exceeds exceeding exceeded greater_than longer_than larger_than bigger_than
    higher_than older_than beyond > in_excess_of`,
  below: 'less_than fewer_than under below within shorter_than smaller_than lower_than newer_than <',
  roughly: 'approximately roughly approx ~ or_so',
} as const;

export type Cue = keyof typeof CUES;

export const CUE_OF: ReadonlyMap<string, Cue> = new Map(
  (Object.keys(CUES) as Cue[]).flatMap((cue) => entries(CUES[cue]).map((phrase): [string, Cue] => [phrase, cue])),
);
