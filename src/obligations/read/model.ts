import type { Range } from '../../model/draft.js';
import type { Form, Passage } from '../document/model.js';
import type { Cue } from '../english/cues.js';
import type { Unit } from '../english/numbers.js';

export type Bound = 'atMost' | 'atLeast' | 'roughly' | 'plain';

export type Mood = 'directive' | 'descriptive' | 'fragment';

export interface Quantity {
  value: number;
  dimension: Unit['dimension'] | 'count';
}

export interface Token extends Range {
  /** `glue` is a word with no content of its own; `mark` is punctuation. */
  type: 'word' | 'literal' | 'number' | 'cue' | 'glue' | 'mark';
  /** Lower case, except in a literal. An underscore joins the words of a phrase. */
  text: string;
  /** What the token is matched by: a word's stem, a number's value, a literal in lower case. */
  key: string;
  cue?: Cue;
  quantity?: Quantity;
  /** The code span or line of code that a literal is a piece of. */
  code?: Range;
  quoted?: boolean;
}

/** A token with content, in its place. */
export interface Term extends Token {
  clause: Clause;
  /** Position among the terms of the whole text. */
  index: number;
  /** Position among the tokens of its sentence. */
  position: number;
  negated: boolean;
}

export type Role =
  | 'main'
  | 'aside'
  | Extract<Cue, 'if' | 'while' | 'even' | 'unless' | 'except' | 'until' | 'after' | 'before' | 'without' | 'instead'>;

export type Force = 'must' | 'should' | 'may';

/** A clause, or one item of a list within a clause. */
export interface Clause {
  sentence: Sentence;
  /** The clauses between two semicolons or full stops, this one included. */
  statement: Clause[];
  /** The punctuation and conjunctions between the previous clause and this one. */
  joint: Token[];
  tokens: Token[];
  terms: Term[];
  role: Role;
  /** The clause whose list this one continues. */
  continues?: Clause;
  /** The role comes from punctuation alone, as in "tests fail -> stop". */
  implied: boolean;
  imperative: boolean;
  /** Whether it tells the reader what to do, or only how things are. */
  mood: Mood;
  negated: boolean;
  force: Force;
  /** The words that made the force less than `must`. */
  softener?: Token;
  /** Clauses sort by this into the order in which things happen. */
  time: number;
}

export interface Sentence extends Range {
  index: number;
  passage: Passage;
  form: Form;
  leadIn?: Sentence;
  previousStep?: Sentence;
  opensItem: boolean;
  text: string;
  tokens: Token[];
  clauses: Clause[];
  terms: Term[];

  foreign: boolean;
}

/** A stated order: `earlier` happens before `later`. */
export interface Ordering {
  earlier: Clause;
  later: Clause;
  source: 'before' | 'after' | 'next' | 'first' | 'steps' | 'listed';
  span: Range;
}

export interface ReadText {
  text: string;
  sentences: Sentence[];
  terms: Term[];
  orderings: Ordering[];
}
