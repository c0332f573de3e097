/** Verbs of instructions. One line is one sense; a word may have several. */
export const VERB_SENSES = `
run execute invoke call launch trigger perform kick_off fire issue
use employ utilize apply call run invoke rely
use connect choose pick
check verify validate confirm ensure test double_check inspect examine
review inspect examine read look look_at look_over go_through go_over check audit scan study proofread consult see view
search look_up look_for find query grep locate lookup seek look
find discover detect notice see spot encounter hit observe identify come_across run_into meet
identify determine work_out figure_out establish decide find_out
delete remove erase drop purge wipe destroy discard clear clean clean_up cleanup prune get_rid_of throw_away rm strip
create make generate produce build add open file raise set_up draft write prepare compose author cut
edit modify change alter update touch amend revise adjust tweak mutate rewrite patch write
add append insert include attach put enter supply
record log note write write_down document capture save note_down jot track register enter list put
save store persist keep write stash retain cache archive
keep preserve retain maintain leave stay remain hold intact unchanged untouched as_is
tell notify inform alert report let_know message ping warn flag page contact email update announce surface
report state say mention explain describe give list summarize include present tell note indicate specify name
show display present print output list surface give return share echo emit render
ask request prompt query seek check_with consult clarify question get obtain inquire
reply respond answer return output say
send transmit submit deliver forward dispatch post email mail pass route give share
escalate hand hand_off hand_over handoff transfer refer route forward pass raise page defer send
stop halt abort cease quit end terminate exit give_up bail pause kill cancel abandon discontinue
stop shut_down shutdown kill turn_off power_off power_down
wait await hold pause sleep block stand_by delay pending
defer postpone delay hold put_off
continue proceed carry_on keep_going go_on resume move_on advance keep
start begin commence initiate launch kick_off open spin_up boot
finish complete done end conclude wrap_up finalize over succeed through ready
retry try_again rerun re_run repeat reattempt attempt try resend redo again resubmit
restart reboot bounce relaunch reload
approve approval sign_off signoff ok okay authorize consent permission confirm go_ahead agree accept green_light yes allow
reject decline refuse deny turn_down
fix repair correct resolve address remedy mend patch solve handle
revert roll_back rollback undo restore back_out reverse roll
deploy release ship publish roll_out rollout promote go_live launch push
upload push send put
fetch get retrieve pull download obtain load read grab collect gather request acquire
copy duplicate clone replicate paste reproduce
back_up backup snapshot dump copy
move relocate transfer shift migrate switch
replace substitute swap switch overwrite supersede
merge land combine integrate join consolidate
split divide separate break break_up chunk batch
mark label tag flag set
choose select pick take opt decide
assign allocate give delegate
claim take own reserve acquire grab
follow obey honor respect adhere comply observe abide stick conform according
skip omit bypass leave_out ignore exclude disregard pass_over circumvent
hide mask redact conceal obscure scrub strip anonymize censor sanitize remove blank
reveal disclose expose leak share show give_out divulge print tell
cite reference quote link attribute source credit citation
guess assume invent fabricate make_up speculate hallucinate infer improvise estimate
enable turn_on activate switch_on
disable turn_off deactivate switch_off suspend mute silence
install set_up setup add
upgrade update bump raise increase increment
increase raise grow extend scale_up boost
decrease reduce lower shrink cut scale_down trim shorten truncate
compare diff check match reconcile cross_check
match equal agree correspond same identical consistent
differ mismatch disagree diverge conflict discrepancy different deviate inconsistent
monitor watch observe track poll check keep_an_eye
calculate compute count work_out tally sum measure
sort order rank arrange prioritize
convert transform translate turn format
close resolve shut dismiss
click press tap hit select push
type enter fill fill_in fill_out input complete
log_in login sign_in authenticate
log_out logout sign_out
pay charge bill debit
refund reimburse repay credit
buy purchase order
book reserve schedule arrange
cancel void revoke withdraw annul invalidate
rotate renew refresh regenerate reissue replace
rebuild regenerate recompile recreate refresh
build compile
sync synchronize refresh update
lock freeze pin
unlock release free
limit restrict confine cap bound constrain throttle
need require necessary take depend demand
contain include have hold carry list cover
treat consider regard count handle
fail error break crash red unsuccessful wrong fault problem exception nonzero
pass succeed green ok clean work healthy go_through clear
expire lapse time_out timeout stale outdated
acknowledge ack confirm
recommend suggest advise propose offer advice
promise guarantee commit assure
contact reach reach_out call phone
bring include introduce
clear flush empty reset purge invalidate drain
provide supply give pass specify set send offer furnish
receive get arrive come_back return
allow permit let grant give
prevent block stop bar
investigate diagnose debug look_into troubleshoot triage research explore analyze
isolate quarantine sandbox separate
connect attach link plug
disconnect detach unplug
start launch trigger kick_off
stick attach affix apply put
handle deal process treat
reuse keep
prefix start begin
paginate page page_through iterate loop again repeat
claim say call assert state
support back_up back prove justify substantiate
put place set position lay load
resolve settle clear
visible show appear show_up available
support cite back
rise climb exceed go_up
fall drop dip sink
mix stir blend combine
heat warm preheat
cool chill refrigerate
wash rinse clean sanitize disinfect
give administer dispense
destroy shred dispose dispose_of discard bin toss scrap
translate localize render
mention name refer reference
schedule plan slot
quote reproduce copy paste
photograph photo picture screenshot capture
wear put_on don
enter access go_into
leave exit depart
return give_back send_back hand_back
finish close_out
greet welcome
emphasize highlight stress
hire recruit
inspect survey walk
test exercise try
pin fix freeze
ping poll probe
mount attach
expose publish make_public
grade score mark rate
end expire stop close
last take
explain justify why reason
say state tell mention admit disclose acknowledge
diagnose find_out investigate
take_out remove pull
put_back restore re_add readd return
make_clear disclose state tell clarify
speak talk reply respond answer write
point_out flag identify note
update replace
tell be_upfront own_up admit say
contact get_in_touch reach_out touch_base ping
ask run_by check_in check_with consult loop_in
notify give_a_heads_up keep_posted keep_informed loop_in fill_in brief cc
guess take_a_stab wing speculate
invent thin_air cook_up dream_up make_up
abort pull_the_plug call_off call_it_quits throw_in_the_towel stop bail_out
check sanity_check eyeball once_over look_over vet
check cross_reference compare verify
wait sit_tight hang_on hang_tight hold_on hold_tight
handle deal_with take_care_of see_to sort_out attend_to look_after
record write_up put_down make_a_note take_note keep_track jot_down log
delete tear_down take_down throw_out toss clear_out wipe_out nuke weed_out remove teardown
start fire_up bring_up stand_up spin_up set_off get_going
stop wind_down spin_down bring_down switch_off cut_off
finish wrap see_through round_off finish_up
send hand_in turn_in send_off send_out pass_on pass_along go_out relay submit
publish go_live go_out put_out post release
requeue put_back enqueue queue
find track_down dig_up hunt_down turn_up come_up_with
investigate dig_into get_to_the_bottom check_out
reject turn_away bounce send_back fail
approve rubber_stamp bless clear
follow go_by abide_by keep_to stick_with
keep hang_on_to hold_on_to hold_onto retain
exclude keep_out filter_out rule_out leave_off drop skip
reduce cut_down cut_back dial_down turn_down throttle
increase ramp_up turn_up step_up bump_up
explain spell_out walk_through lay_out set_out go_over
summarize sum_up recap boil_down condense
mention bring_up touch_on call_out
use go_with opt_for reach_for stick_with
escalate kick_up bump_up send_up
postpone push_back reschedule move
fail fall_over blow_up go_wrong fall_short error_out time_out
expire run_out use_up exhaust deplete
enroll enrol register sign_up
remember bear_in_mind recall
calculate recalculate recompute derive
query look_up check ask consult
scan check inspect run
store go live belong file
place put insert stow
address call refer_to
fix put_right straighten_out patch_up
separate distinguish keep_apart tell_apart distinct
mix blend conflate merge
paraphrase reword rephrase
assign set give
obtain get secure collect
answer respond reply hear_back get_back
agree consent accept opt_in
resume pick_up continue carry_on
restart start_over start_again
cause trigger produce lead_to result_in
discard throw_out
extend renew
connect transfer put_through
call ring
resume get_back go_back return
release give_up surrender relinquish
repeat restate read_back play_back
cancel call_off
restore reinstate revert put_back
pause suspend
notify notice announce
keep retention
store put keep
deliver hand_over
discuss talk
name identify credit
join concatenate
override precedence win beat trump supersede
terminate shut_down close
resolve look_up
exceed go_over overrun
tell relay
decide settle
track keep_track
build assemble
sell sale
`;

/** Verbs with no synonym above, known so that a command can be told from a description. */
export const OTHER_VERBS = `commit rebase checkout squash stage lint sign encrypt decrypt hash parse rename import
  export mount seed index reindex cordon evict provision configure define declare implement refactor wrap escape quote
  round greet apologize thank speak talk think plan act focus base target scroll navigate visit browse drag submit spend
  lease capture settle invoice weigh wash wear pack place administer dispense label filter group compress extract unzip
  bundle benchmark profile simulate preview annotate comment normalize dedupe deduplicate emphasize highlight drive
  force amend cherry reopen unassign subscribe unsubscribe discuss argue iterate loop fall fallback back default turn
  bring go do make be prefer favor point direct invite remind screen grade score rate assess evaluate classify
  relabel reprint sell certify countersign transcode encode decode reconcile compress flash calibrate sterilize tighten
  unload park seal thaw serve garnish water feed shelve restock onboard offboard interview shortlist subtitle caption
  typeset copyedit italicize capitalize spell abbreviate indent crop resize watermark fork vendor mock stub unset
  whitelist allowlist blacklist ban unban unblock unmute unpublish deprecate yank tear drain failover triple double rebalance`;
