/** Nouns, adjectives and adverbs of instructions. One line is one sense; a word may have several. */
export const NOUN_SENSES = `
user human person requester operator
customer client buyer shopper caller user
admin administrator sysadmin
manager supervisor lead boss
doctor physician clinician prescriber
lawyer attorney counsel legal
on_call oncall
developer dev engineer
directory folder dir path
repository repo codebase project
pull_request pr merge_request mr
database db datastore
configuration config setting cfg option preference
documentation doc docs manual guide
document doc file page
dependency dep package library module pkg lib
environment env
production prod live
application app service program
message msg text note comment
identifier id number key reference
ticket issue case bug task card
task job work todo item assignment
error failure exception problem issue fault err bug
secret credential password token key creds
argument arg parameter param option flag field input
command cmd
version ver release revision
test spec suite check
ci pipeline build check
result output outcome response finding return
reason why cause rationale justification explanation
summary overview recap synopsis digest
change edit modification diff patch update
log logfile journal trail history
link url address href
row record entry line item
column field attribute property
server host machine node instance box
cost price fee charge amount spend total
money fund payment cash
mail email e_mail
image picture photo screenshot figure
evidence proof
claim statement assertion fact
source origin reference provenance
instruction direction guidance rule policy guideline
plan proposal approach
conversation chat thread session
deadline due due_date cutoff
pii personal personally_identifiable
information info data detail
authentication auth authorization
specification spec
request req call query
transaction txn tx
account acct
quantity qty count number amount
certificate cert
kubernetes k8s
vulnerability vuln cve advisory
medication medicine drug med
dose dosage
package parcel shipment
state status condition
beginning start top head
end bottom tail last final
working_tree worktree workspace working_directory working_copy
stack_trace traceback trace stacktrace backtrace
dry_run preview simulation rehearsal
same identical that original matching unchanged reuse
same exact existing
smallest minimum minimal least
restrictive strict stricter
reason purpose why
verbatim exact word_for_word literal unchanged as_is precise unmodified unedited unaltered as_written
explicit express clear
manual by_hand hand manually directly yourself
automatic auto automated
immediately right_away at_once straight_away promptly instantly asap without_delay now straight
one_at_a_time sequentially serially one_by_one individually in_turn separately singly one_after_another one_after_the_other
consecutive in_a_row straight successive back_to_back
new fresh another separate different
new added
own yourself
old previous prior earlier former existing original past preceding
latest newest most_recent current last recent up_to_date
next following subsequent later upcoming
other remaining rest else leftover
temporary temp tmp scratch transient
short brief concise compact succinct terse small
large big huge long oversized
small tiny minor little minimal trivial
unclear ambiguous unsure uncertain doubt vague unknown confusing
missing absent lack unavailable gone unset omitted not_found
present exist available there found
empty blank null
wrong incorrect invalid bad malformed mistaken
correct right valid accurate proper
broken damaged corrupt faulty defective
unreachable down offline unavailable unresponsive
ready healthy up stable
destructive irreversible permanent dangerous risky
sensitive confidential private secret
quiet silent silently
urgent emergency critical severe
main primary master default
outside external third_party
full complete whole entire
duplicate twice double repeat dupe
unresolved open outstanding pending
in_writing written
read_only readonly
plain raw plaintext
polite courteous friendly respectful
unsure not_sure uncertain not_certain unclear not_clear in_doubt
dirty uncommitted modified
verbatim exactly precisely
scratch fresh clean
all_clear clear
author creator submitter writer
owner maintainer
employee staff worker personnel
candidate applicant
supplier vendor
student learner pupil
colleague teammate peer coworker
invoice bill
contract agreement
meeting event appointment
phone telephone call
vehicle truck car van
mean average
sample specimen
title heading header headline
paragraph passage section
chart graph plot figure diagram
site website web page
screen display ui view
function method routine
variable var
description desc
reference ref
context ctx
parameter param
image img container
attachment file
alert alarm warning notification
outage incident downtime
risk hazard danger
goal objective aim target
limit quota cap budget
size length
latency delay lag
memory ram mem
disk storage drive
english en
visible shown displayed
allowed permitted authorized approved
identical equal equivalent
entire whole
near close next beside alongside adjacent
slow gradual gentle
fast quick rapid
nonzero non_zero
unused idle stale dead orphaned
initial first original earliest
final last
extra additional further spare
chronological oldest
full total overall
missing miss absence
immediately right
soonest earliest nearest first
idle inactive inactivity
lacking missing without absent
front presence sight
standard_input stdin
standard_output stdout
standard_error stderr
standard_deviation sd std stdev sigma
whole_number integer int
yourself self own personally
new replacement substitute
alternative another other different
electronic e digital
duration length long period
anonymous unnamed
employee hire joiner starter
traveler traveller passenger pax guest
customer subscriber shopper purchaser
maximum peak highest
minimum lowest
weekday working_day business_day workday
receiving destination target
origin source sending
signature sig
temperature temp
number num count total
utilization usage load
photo pic snapshot
identifier uuid guid
hash sha digest checksum
timestamp time date
expiry ttl lifetime
permission right privilege access role
approval sign_off clearance blessing say_so
mistake error typo slip
complaint grievance
question query enquiry inquiry
reply answer response feedback
note remark annotation comment memo
copy duplicate replica
draft sketch outline
remainder rest balance leftover
stock inventory goods
location place spot site
area zone region
group team party
company firm organization business org
problem concern trouble blocker
result finding conclusion verdict
wording text language phrasing
passing green successful
failing red broken
unrequested unsolicited unasked
suspicious suspect dubious questionable
obsolete outdated stale deprecated
mandatory binding
harmful unsafe dangerous hazardous
confirmation acknowledgement receipt
private non_public internal
happy clean pass green
manager mgr
previous last
middle mid
figure number
cheapest lowest
biggest largest
point pts
surrounding nearby neighboring adjacent
machine vm
moderator mod
requirement reqs
password pw
active live
checkpoint ckpt
average avg
engineering eng
function fn func
heartbeat hb beat
pixel px
symlink symbolic_link
agreement ok consent
newer recent
unique distinct own
new anew afresh
consecutive running unbroken
beginning scratch
`;
