import { stemmer } from 'stemmer';

const IRREGULAR = `analyze:analysis,analyse,analyses apply:applicable begin:began,begun break:broke,broken bring:brought
  build:built buy:bought catch:caught child:children choose:chose,chosen,choice criterion:criteria decide:decision
  deliver:delivery describe:description do:did,done draw:drew,drawn explain:explanation fail:failure fall:fell
  find:found forget:forgot,forgotten freeze:froze,frozen get:got,gotten give:gave,given go:went,gone
  grow:grew,grown,growth hide:hid,hidden hold:held index:indices keep:kept know:knew,known lead:led leave:left
  lose:lost,loss make:made mean:meant meet:met overwrite:overwrote,overwritten pay:paid,payment person:people
  prove:proof,proven rebuild:rebuilt receive:received recover:recovery rerun:reran resend:resent resolve:resolution
  respond:response rewrite:rewrote,rewritten run:ran say:said see:saw,seen sell:sold send:sent show:shown
  speak:spoke,spoken spend:spent stick:stuck submit:submission
  succeed:succeeded,succeeding,succeeds,success,successful,successfully summarize:summary,summarise take:took,taken
  tell:told think:thought throw:threw,thrown try:tries,tried understand:understood use:usage write:wrote,written
  own:owner,owners,ownership half:halves issue:issuance add:added,adding proceed:proceeded,proceeding,proceeds
  exceed:exceeded,exceeding,exceeds embed:embedded,embedding status:statuses focus:focused,focusing,focuses
  refer:referenced,referencing store:storage weigh:weight close:closure expire:expiry,expiration`;

const BASE_FORM = new Map<string, string>(
  IRREGULAR.trim()
    .split(/\s+/)
    .flatMap((entry) => {
      const [base = '', forms = ''] = entry.split(':');
      return forms.split(',').map((form): [string, string] => [form, base]);
    }),
);

const STEMS = new Map<string, string>();
const MOST_STEMS_KEPT = 20_000;
const LONGEST_WORD = 30;
/** The stemmer would confuse these with other words: "production" with "product". */
const UNSTEMMED = new Set([
  'one',
  'past',
  'production',
  'staging',
  'operator',
  'business',
  'general',
  'personal',
  'news',
]);

/** The form that a lower-case word shares with its inflections and its noun: "verified" and "verification". */
export function stem(word: string): string {
  let known = STEMS.get(word);
  if (known === undefined) {
    if (STEMS.size > MOST_STEMS_KEPT) STEMS.clear();
    known = findStem(word);
    STEMS.set(word, known);
  }
  return known;
}

function findStem(word: string): string {
  if (word.length > LONGEST_WORD || UNSTEMMED.has(word)) return word;
  const american = word
    .replace(/(?<=.{4})is(e|ed|es|ing|ation)$/, 'iz$1')
    .replace(/(?<=.{3})our$/, 'or')
    .replace(/ifications?$/, 'ify');
  return stemmer(BASE_FORM.get(word) ?? american);
}

/** Splits a word list. An underscore joins the words of a phrase. */
export function entries(list: string): string[] {
  return list.trim().split(/\s+/);
}

export function stemPhrase(entry: string): string {
  return entry.split('_').map(stem).join('_');
}

export function stemSet(list: string): Set<string> {
  return new Set(entries(list).map(stemPhrase));
}
