import { digestOf } from '../../compare/digest.js';
import { redactText } from '../../compare/redact.js';
import { countTokens } from '../../measure/tokens.js';
import { LIMITS } from '../../model/limits.js';
import type { Arm } from '../../model/schemas/trial-result.js';
import type { Respondent, Response } from '../../targets/respondent.js';
import { grade } from './grade.js';
import type { PlannedPair } from './protocol.js';
import { type Reply, readReply } from './reply.js';
import { sum, totalUsage } from './usage.js';

interface Turn {
  prompt: string;
  call: Response;
  /** Absent after a crash or a timeout. */
  reply?: Reply;
}

/** Asks the consumer, again for as long as it wants a detail and there is one, and grades its last word. */
export async function runArm(consumer: Respondent, pair: PlannedPair, prompts: readonly string[]): Promise<Arm> {
  const turns: Turn[] = [];
  for (const prompt of prompts) {
    const call = await consumer.ask(prompt);
    const reply = call.exit === 0 ? readReply(call.stdout.toString()) : undefined;
    turns.push({ prompt, call, reply });
    if (!reply?.wantsDetail) break;
  }

  const { call, reply } = turns.at(-1) as Turn;
  const { redact, tried } = pair.outputs;
  const stored = (text: string): string => redactText(call.hide(text), redact);
  const failure = reply?.answer === undefined ? failureOf(call) : undefined;
  const stderr = failure && stored(call.stderr.toString()).slice(-LIMITS.stderrBytes).trim();
  return {
    receipt: {
      ...call.identity,
      promptDigests: turns.map(({ prompt }) => digestOf(prompt)),
      exit: call.exit,
      stdoutDigest: digestOf(call.stdout),
      durationMs: sum(turns.map((turn) => turn.call.durationMs)),
    },
    tokensShown: sum(turns.map(({ prompt }) => countTokens(prompt, tried.tokenizer))),
    hops: turns.length - 1,
    usage: totalUsage(turns.map((turn) => turn.reply?.usage)),
    answer: stored(reply?.answer ?? ''),
    failure,
    stderr: stderr || undefined,
    facts: grade(pair.task.facts, reply?.answer).map((fact) => ({
      ...fact,
      span: fact.span && stored(fact.span),
      forbidden: fact.forbidden && stored(fact.forbidden),
    })),
  };
}

function failureOf({ aborted, exit }: Response): string {
  if (aborted) return aborted;
  return exit === 0 ? 'it asked for a detail, and there was none left to show' : `it ended with exit code ${exit}`;
}
