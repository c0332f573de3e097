import type { Range } from '../../model/draft.js';

export type Form = 'prose' | 'heading' | 'bullet' | 'step' | 'row' | 'code';

/** What stands under a Markdown heading, or inside an element such as `<rules>`. */
export interface DocumentSection {
  title: string;
  /** Where its heading or tag starts. */
  start: number;
  /** The number of `#` marks, or 0 for an element. */
  level: number;
  parent: DocumentSection | undefined;
}

/** A paragraph, a list item, a table row, a heading or a line of code. */
export interface TextBlock extends Range {
  form: Form;
  indent: number;
  section: DocumentSection | undefined;
  /** The language of the fence around it, which may be `''`. */
  fence: string | undefined;
  /** The block just above that fence. */
  caption: TextBlock | undefined;
  /** It is the comment on a line of code. */
  isComment: boolean;
}

/** A sentence, or a line of code, in its place. */
export interface Passage extends Range {
  block: TextBlock;
  /** The heading, or the line ending in a colon, that introduces it. */
  leadIn?: Passage;
  /** For the first sentence of a numbered step, that of the step before. */
  previousStep?: Passage;
  /** It is the first sentence of a bullet or a step. */
  opensItem: boolean;
}
