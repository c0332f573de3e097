import type { Usage } from '../../model/schemas/trial-result.js';
import { tryJson } from '../../model/try-json.js';
import { isObject, type Value, type ValueObject } from '../../model/value.js';
import { USAGE_KINDS } from './usage.js';

export interface Reply {
  /** Absent if it only asks for the detail. */
  answer?: string;
  wantsDetail: boolean;
  usage?: Usage;
}

/** Reads a consumer's stdout. JSON that has neither `answer` nor `detail: true` is an answer like any other text. */
export function readReply(stdout: string): Reply {
  const text = stdout.trim();
  // A model that is told to reply in JSON often fences it.
  const parsed = tryJson(/^```\w*\n(.*)```$/s.exec(text)?.[1] ?? text);
  const { answer, detail, usage } = isObject(parsed) ? parsed : ({} as ValueObject);
  const wantsDetail = detail === true;
  if (answer === undefined && !wantsDetail) return { answer: text, wantsDetail };
  const words = typeof answer === 'string' || answer === undefined ? answer : JSON.stringify(answer);
  return { answer: answer === null ? '' : words, wantsDetail, usage: usageOf(usage) };
}

function usageOf(reported: Value | undefined): Usage | undefined {
  if (!isObject(reported)) return undefined;
  const amounts = USAGE_KINDS.flatMap((kind) => {
    const amount = reported[kind] ?? undefined;
    return amount === undefined
      ? []
      : [[kind, typeof amount === 'string' ? Number.parseFloat(amount) : amount] as const];
  });
  // Leaving out one amount that cannot be read could turn a rise into a fall.
  const isReadable = amounts.every(([, amount]) => Number.isFinite(amount) && (amount as number) >= 0);
  return amounts.length > 0 && isReadable ? Object.fromEntries(amounts) : undefined;
}
