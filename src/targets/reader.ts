import pLimit from 'p-limit';
import { digestOf } from '../compare/digest.js';
import { InvalidInput } from '../model/problem.js';
import type { AnswerStore, Question, Reader, ReaderResult } from '../model/reader.js';
import { canonicalJson } from '../model/value.js';
import { clip, collapseWhitespace } from '../model/wording.js';
import type { Identity, Respondent } from './respondent.js';

/** A reader that hangs would otherwise cost its whole timeout for every question. */
const MOST_ABORTS_IN_A_ROW = 3;
const QUOTE_LENGTH = 200;

/** Puts each question to a program once, and keeps the answers that can be read. */
export class ProcessReader implements Reader {
  private readonly asked = new Map<string, Promise<ReaderResult<string>>>();
  private readonly limit;
  private identity?: Promise<Identity>;
  private aborts: string[] = [];

  constructor(
    private readonly program: Respondent,
    private readonly store: AnswerStore,
    jobs: number,
  ) {
    this.limit = pLimit(jobs);
  }

  async ask<Answer>(question: Question<Answer>): Promise<ReaderResult<Answer>> {
    const printed = this.asked.get(question.prompt) ?? this.limit(() => this.fetch(question).catch(asFault));
    this.asked.set(question.prompt, printed);
    const reading = await printed;
    if ('fault' in reading) return reading;
    const answer = question.parse(reading.answer);
    return answer === undefined ? { fault: unreadable(reading.answer) } : { answer };
  }

  private async keyOf(prompt: string): Promise<string> {
    this.identity ??= this.program.identify();
    const { consumerDigest } = await this.identity;
    const { run, env } = this.program.settings;
    return digestOf(canonicalJson([consumerDigest, run, env, prompt]));
  }

  private async fetch({ prompt, parse }: Question<unknown>): Promise<ReaderResult<string>> {
    const key = await this.keyOf(prompt);
    const saved = this.store.get(key);
    if (saved !== undefined && parse(saved) !== undefined) return { answer: saved };
    if (this.aborts.length >= MOST_ABORTS_IN_A_ROW) return { fault: this.aborts[0] as string };

    const { aborted, exit, stdout, stderr, hide } = await this.program.ask(prompt);
    this.aborts = aborted ? [...this.aborts, aborted] : [];
    if (aborted) return { fault: aborted };
    if (exit !== 0) return { fault: this.failure(exit, hide(stderr.toString())) };
    const answer = hide(stdout.toString());
    if (parse(answer) !== undefined) this.store.set(key, answer);
    return { answer };
  }

  private failure(exit: number | null, stderr: string): string {
    const lastLine = stderr.trim().split('\n').at(-1);
    const unset = this.program.settings.passEnv.filter((name) => !process.env[name]);
    return [
      `it ended with exit code ${exit}`,
      lastLine ? ` and said "${clip(lastLine, QUOTE_LENGTH)}"` : '',
      unset.length > 0 ? `; \`passEnv\` names ${unset.join(', ')}, which is not set` : '',
    ].join('');
  }
}

function unreadable(stdout: string): string {
  const words = collapseWhitespace(stdout);
  return words === ''
    ? 'it printed nothing'
    : `it printed "${clip(words, QUOTE_LENGTH)}", not the one JSON object that it was asked for`;
}

function asFault(error: unknown): ReaderResult<never> {
  if (error instanceof InvalidInput) return { fault: `it could not be started. ${error.message.replace(/\.$/, '')}` };
  throw error;
}
