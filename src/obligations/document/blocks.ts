import { CUE_OF } from '../english/cues.js';
import { isVerb } from '../english/meaning.js';
import { stem } from '../english/stem.js';
import { GLUE } from '../english/words.js';
import { type TagLine, tagReader } from './markup.js';
import type { DocumentSection, Form, TextBlock } from './model.js';

const FENCE = /^(`{3,}|~{3,})\s*([\w-]*)[^`]*$/;
const PROSE_FENCES = new Set(['text', 'txt', 'markdown', 'md', 'prompt', 'plaintext']);
/** Prompts are also written in these, with whole sentences as values. */
const MIXED_FENCES = new Set(['yaml', 'yml', 'xml', 'toml']);
const SENTENCE_LIKE = /(?:\b[A-Za-z][a-z']*,? ){5}/;
const MARKERS: [Form, RegExp][] = [
  ['heading', /^#{1,6}\s+/],
  ['step', /^(?:(?:\(|\*\*)?\d{1,3}[.)]|step \d{1,3}[.:)])\s+/i],
  ['bullet', /^(?:[-*+•]\s+(?:\[[ xX]\]\s+)?|\[[ xX]\]\s+|[a-z]\)\s+)/],
  ['row', /^\|\s*/],
];
const LABEL = /^[*_]{0,2}[\p{L}][\p{L}\d_' -]{0,24}[*_]{0,2}:/u;

/** Splits Markdown or plain text into blocks, each in its section. */
export function splitBlocks(text: string): TextBlock[] {
  const blocks: TextBlock[] = [];
  const fences: { marker: string; language: string; caption: TextBlock | undefined }[] = [];
  const tagOf = tagReader(text);
  let section: DocumentSection | undefined;
  let open: TextBlock | undefined;
  let offset = 0;

  for (const line of text.split('\n')) {
    const indent = /^(?:\s|>(?= |\r?$))*/.exec(line.slice(0, 200))?.[0].length ?? 0;
    const whole = line.slice(indent).trimEnd();
    const tag = tagOf(whole);
    const content = tag ? whole.slice(tag.lead, whole.length - tag.trail) : whole;
    const start = offset + indent + (tag?.lead ?? 0);
    const end = start + content.length;
    const { language: fence, caption } = fences.at(-1) ?? {};
    const add = (form: Form, from: number, to: number, isComment = false): TextBlock => {
      const block = { start: from, end: to, form, indent, section, fence, caption, isComment };
      blocks.push(block);
      return block;
    };
    if (tag?.standsAlone) section = afterTag(section, tag, offset);
    else if (fence === undefined) section = afterLine(section, content, offset);
    offset += line.length + 1;

    const last = blocks.at(-1);
    if (last?.form === 'row' && /^\|[\s:|-]+$/.test(content)) last.form = 'heading';
    const [, marker, language = ''] = (content.length < 200 && FENCE.exec(content)) || [];
    if (marker && !language && marker.startsWith(fences.at(-1)?.marker ?? ' ')) fences.pop();
    else if (marker)
      fences.push({ marker, language: language.toLowerCase(), caption: last?.fence === fence ? last : undefined });

    if (marker || !/[\p{L}\p{N}]/u.test(content)) {
      open = undefined;
    } else if (tag) {
      const block = add(tag.standsAlone ? 'heading' : 'prose', start, end);
      open = tag.trail > 0 ? undefined : block;
    } else if (isCode(content, fence)) {
      const comment = /(?:^|\s)(?:#+|\/\/) /.exec(content);
      const codeEnd = comment ? start + comment.index : end;
      if (last?.form === 'code' && text.charAt(last.end - 1) === '\\') last.end = codeEnd;
      else add('code', start, codeEnd);
      if (comment) add('prose', codeEnd + comment[0].length, end, true);
      open = undefined;
    } else {
      const [form, pattern] = MARKERS.find(([, opening]) => opening.test(content)) ?? ['prose'];
      if (open && !pattern && wraps(text.slice(Math.max(open.start, open.end - 60), open.end), content)) open.end = end;
      else open = add(form, start + (pattern?.exec(content)?.[0].length ?? 0), end);
      if (form === 'heading') open = undefined;
    }
  }
  return blocks;
}

/** Elements that are opened and never closed would otherwise nest without end. */
const DEEPEST = 20;

/** A section and those around it, innermost first. */
export function ancestry(section: DocumentSection | undefined): DocumentSection[] {
  const sections: DocumentSection[] = [];
  for (let at = section; at && sections.length < DEEPEST; at = at.parent) sections.push(at);
  return sections;
}

function afterTag(section: DocumentSection | undefined, tag: TagLine, start: number): DocumentSection | undefined {
  if (!tag.closes) return { title: tag.name, start, level: 0, parent: section };
  const element = ancestry(section).find(({ title, level }) => level === 0 && title === tag.name);
  return element ? element.parent : section;
}

function afterLine(section: DocumentSection | undefined, line: string, start: number): DocumentSection | undefined {
  const level = /^#{1,6}(?=\s)/.exec(line)?.[0].length;
  if (!level) return section;
  const parent = ancestry(section).find((other) => other.level < level);
  return { title: line.slice(level).trim(), start, level, parent };
}

function isCode(line: string, fenceLanguage: string | undefined): boolean {
  if (line.startsWith('$ ')) return true;
  if (fenceLanguage === undefined || PROSE_FENCES.has(fenceLanguage)) return false;
  if (MIXED_FENCES.has(fenceLanguage)) return !SENTENCE_LIKE.test(line.split(' # ')[0] ?? '');
  if (fenceLanguage === '' && SENTENCE_LIKE.test(line.replace(/ # .*|"[^"]*"/g, ''))) return false;
  return (
    fenceLanguage !== '' || !/^(?:[-*] |\*\*|##|\||\[[A-Z]|\d+\. |[A-Z][a-z']* |[A-Z]+ [a-z])|[a-z][.!?]$/.test(line)
  );
}

/** Whether a line goes on from the one above, as in hard-wrapped prose, or stands alone, as in terse notes. */
function wraps(above: string, line: string): boolean {
  if (/(?:,|\b(?:the|a|an|and|or|of|to|in|for|with|not|never|only|if|before|after))$/i.test(above)) return true;
  if (/^@\S+$/.test(line)) return false;
  if (LABEL.test(line) && (/^\P{Ll}/u.test(line) || above.length < 60)) return false;
  if (opensWithName(line) && /\w \S+ \S*[a-z]$/.test(above)) return true;
  if (above.endsWith(':') || /^[A-Z][a-z]/.test(line)) return above.length >= 60 && !above.endsWith(':');
  return !(above.length < 60 && /->|→|=>/.test(line));
}

/** A capital letter that a name explains, as no command and no function word would. */
function opensWithName(line: string): boolean {
  const word = /^[A-Z][A-Za-z]+/.exec(line)?.[0].toLowerCase();
  return (
    word !== undefined &&
    /[.,]/.test(line) &&
    !GLUE.has(word) &&
    !CUE_OF.has(word) &&
    !isVerb(stem(word)) &&
    !word.endsWith('s')
  );
}
