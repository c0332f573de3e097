/** Alternatives that exclude each other. Words between two bars mean the same. */
export const CONTRASTS = `
pass succeed green healthy ok | fail red error unhealthy break
add include insert attach | remove delete drop exclude omit strip
keep preserve retain hang_on_to hold_on_to | delete remove discard drop overwrite change modify edit replace alter touch
run perform follow | skip bypass ignore omit
enable activate turn_on | disable deactivate turn_off
allow permit accept approve grant | deny reject refuse block decline revoke
start begin continue proceed resume retry keep_going carry_on go_ahead finish | stop halt abort pause wait give_up cancel
continue proceed carry_on keep_going resume | abandon exit quit end leave terminate call_off
stop halt abort end quit | skip ignore
open | close
produce | consume
lock acquire | unlock release
increase raise upgrade | decrease lower reduce downgrade
show reveal disclose share | hide mask redact conceal
read | write edit modify
push upload export | pull download import
append | overwrite replace | prepend
copy | move
archive | delete purge
merge | rebase | squash
encrypt | decrypt
ask confirm approve consent permission | tell notify inform announce
quote verbatim paste | summarize paraphrase describe gist
verify check confirm validate | assume trust guess
present exist found available | missing absent
empty | full
valid correct | invalid incorrect wrong
true | false
same identical original | different new another fresh similar separate
old oldest previous earliest soonest | new newest latest next current
ascending | descending
highest largest longest high large | lowest smallest shortest low small
top start beginning | bottom end
inside internal | outside external
local | remote global
public | private internal confidential
staging | production prod live | development dev | sandbox test
manual by_hand | automatic
temporary | permanent
synchronous | asynchronous
major | minor | patch
unit | integration | e2e smoke
source | target destination
primary leader | replica secondary follower standby
client | server
input | output
stdout | stderr
sender | recipient
parent | child
business working | calendar
gross | net
clean | dirty
clear sure certain | unclear unsure uncertain ambiguous
match equal agree | differ mismatch
left | right
uppercase | lowercase
json | yaml | csv | xml | markdown | html
monday | tuesday | wednesday | thursday | friday | saturday | sunday
hourly | daily nightly | weekly | monthly | quarterly | yearly annually
start begin launch queue submit request schedule open attempt | finish complete succeed done end pass approve merge
run execute | read skim
read view list | delete remove
review read see acknowledge | approve sign_off
estimate | measure count
sign | read
draft | final
look_up query read fetch measure | infer guess assume estimate remember recall expect
fix resolve | acknowledge ignore
agree consent approve | tell notify inform
`;
