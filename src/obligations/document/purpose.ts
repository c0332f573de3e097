import { ancestry } from './blocks.js';
import type { Passage } from './model.js';

/** What a passage is there for, by where it stands. */
export type Purpose =
  /** Running text, which binds the reader if it is worded so. */
  | 'prose'
  | 'heading'
  /** A line for a shell. */
  | 'command'
  /** Fenced text: a prompt to pass on, an outline to fill in, or a message to show. */
  | 'template'
  /** Fenced settings or records. */
  | 'data'
  /** Source code, a diagram, or a comment on code. */
  | 'sample'
  | 'example'
  /** Reasons, history, credits or further reading. */
  | 'background'
  | 'recap';

const SHELLS = /^(?:|sh|bash|zsh|fish|shell|console|powershell|pwsh|ps1|cmd|bat)$/;
const DATA = /^(?:jsonc?|json5|ya?ml|toml|xml|ini|env)$/;
const TITLES: [Purpose, RegExp][] = [
  ['example', /^(?:[\w-]+ ){0,2}(?:examples?|samples?)(?:$|[:( \d])|^(?:e\.g|for instance|such as)/],
  [
    'background',
    /^(?:why\b|how it works|what is|what's new|related\b|see also|further reading|learn more)|\bbecause$|^(?:[\w-]+ ){0,2}(?:rationale|motivation|background|benefits|advantages|impact|philosophy|change ?log|history|credits|acknowledge?ments|licen[cs]e)$/,
  ],
  [
    'recap',
    /^(?:the )?(?:recap|bottom line|tl;? ?dr|in (?:short|summary)|conclusion|key (?:principles|takeaways|points)|takeaways|quick reference|(?:table of )?contents|mission|summary|remember)$/,
  ],
];
const EXAMPLE = /\b(?:examples?|e\.g|for instance)\b[^.]*$/i;
/** A line of a tree, or one with a pointer drawn to it. */
const DIAGRAM = /^[│├└]| {2}(?:←|<-) /;
const SHORT_TITLE = 60;

export function purposeOf(text: string, passage: Passage): Purpose {
  const { form, fence, caption, isComment, section } = passage.block;
  const titles = ancestry(section).map(({ title }) => title);
  if (text.slice(passage.start, passage.end).match(/:\W*$/)) titles.unshift(text.slice(passage.start, passage.end));
  for (let lead = passage.leadIn; lead && lead.block.form !== 'heading'; lead = lead.leadIn) {
    titles.unshift(text.slice(Math.max(lead.start, lead.end - SHORT_TITLE), lead.end));
  }
  // Examples have subsections. Under any other title, a subsection has a purpose of its own.
  const outer = ancestry(section).length - 1;
  const titled = titles
    .map(purposeOfTitle)
    .find((purpose, at) => purpose === 'example' || (purpose && at < titles.length - outer));
  if (titled) return titled;
  if (caption && EXAMPLE.test(text.slice(Math.max(caption.start, caption.end - SHORT_TITLE), caption.end)))
    return 'example';
  if (isComment || DIAGRAM.test(text.slice(passage.start, passage.end))) return 'sample';
  if (form === 'code') return SHELLS.test(fence ?? '') ? 'command' : DATA.test(fence ?? '') ? 'data' : 'sample';
  if (form === 'heading') return 'heading';
  return fence === undefined ? 'prose' : 'template';
}

/** Whether such a passage only illustrates, explains or repeats. */
export function isAside(purpose: Purpose): boolean {
  return purpose === 'example' || purpose === 'background' || purpose === 'recap';
}

function purposeOfTitle(title: string): Purpose | undefined {
  if (title.length > SHORT_TITLE) return undefined;
  const words = title
    .toLowerCase()
    .replaceAll('_', ' ')
    .replace(/^[^a-z]+|[^a-z]+$/g, '');
  return TITLES.find(([, pattern]) => pattern.test(words))?.[0];
}
