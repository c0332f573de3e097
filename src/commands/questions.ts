import { createInterface } from 'node:readline';
import { type Answer, Interrupted, type Reviewer } from '../features/accept/reviewer.js';
import { isReason } from '../features/migrate/migration.js';
import type { Justification } from '../model/schemas/migration.js';
import { type Blocks, muted, paragraph } from '../render/page.js';
import { storyCard } from '../render/report/finding.js';
import { textLines } from '../render/text.js';
import { isAnswer, JUSTIFICATION_FIELDS } from '../rules/justification-missing.js';
import { wantsColor } from './terminal.js';

const JUSTIFICATION = {
  consumer: 'Who reads the added output, and for which decision?',
  evidence: "What shows that it helps? A link, a file or a trial's result.",
  alternatives: 'Why is removing redundancy, or keeping the limit, worse?',
} as const;

/** Asks a person, a line at a time, so that answers can be typed ahead and stay on the screen. */
export class TerminalReviewer implements Reviewer {
  private readonly terminal = createInterface({ input: process.stdin, output: process.stdout });
  private readonly lines = this.terminal[Symbol.asyncIterator]();
  private isClosed = false;
  private last: Partial<Answer>;
  /** The answer for all that is left. */
  private rest: 'a' | 'q' | undefined;

  constructor(given: Justification) {
    this.last = given;
    this.terminal.on('close', () => {
      this.isClosed = true;
    });
    // The terminal is raw, so Ctrl-C is no signal until it is sent on.
    this.terminal.on('SIGINT', () => {
      this.show([paragraph('')]);
      process.stdin.setRawMode(false);
      process.kill(process.pid, 'SIGINT');
    });
  }

  close(): void {
    this.terminal.close();
  }

  async confirm(facts: string[], question: string): Promise<boolean> {
    if (this.rest === 'q') return false;
    this.show(facts.map((fact) => paragraph(fact)));
    return (await this.choose(`${question} [y]es, [n]o:`, 'yn')) === 'y';
  }

  async review({
    story,
    number,
    of,
    needsJustification,
  }: Parameters<Reviewer['review']>[0]): Promise<Answer | undefined> {
    if (this.rest === 'q') return undefined;
    const isAsked = !this.rest || needsJustification;
    this.show([paragraph(muted(`Cause ${number} of ${of}`)), storyCard(story, { isAsked: true })]);
    if (!isAsked) return { reason: this.last.reason as string };
    const choice = await this.choose('Accept? [y]es, [n]o, yes to [a]ll the rest, [q]uit asking:', 'ynaq');
    if (choice === 'a' || choice === 'q') this.rest = choice;
    if (choice === 'n' || choice === 'q') return undefined;
    const reason = await this.answer('reason', 'Why is this change made?', isReason);
    return { reason, ...(needsJustification && (await this.justification())) };
  }

  async justify(cause: string): Promise<Justification> {
    this.show([paragraph(cause)]);
    return this.justification();
  }

  private async justification(): Promise<Justification> {
    const answers: Justification = {};
    for (const field of JUSTIFICATION_FIELDS)
      answers[field] = await this.answer(field, JUSTIFICATION[field], (text) => isAnswer(field, text));
    return answers;
  }

  /** An empty line repeats the last answer to the same question. */
  private async answer(field: keyof Answer, question: string, isValid: (text: string) => boolean): Promise<string> {
    const usual = this.last[field];
    process.stdout.write(`${question}${usual ? ` (Enter for "${usual}")` : ''}\n`);
    for (;;) {
      const text = (await this.line('>')) || usual || '';
      if (isValid(text)) return Object.assign(this.last, { [field]: text })[field] as string;
      process.stdout.write('The reviewer needs a real answer. Ctrl-C leaves everything as it was.\n');
    }
  }

  private async choose(question: string, keys: string): Promise<string> {
    for (;;) {
      const [key = ''] = /^(y|yes|n|no|a|all|q|quit)$/.exec((await this.line(question)).toLowerCase())?.[0] ?? '';
      if (key && keys.includes(key)) return key;
    }
  }

  private async line(prompt: string): Promise<string> {
    this.terminal.setPrompt(`${prompt} `);
    if (!this.isClosed) this.terminal.prompt();
    const { value, done } = await this.lines.next();
    if (done) throw new Interrupted();
    return value.trim();
  }

  private show(blocks: Blocks): void {
    process.stdout.write(`\n${textLines(blocks, { color: wantsColor() }).join('\n')}\n`);
  }
}
