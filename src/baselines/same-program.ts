import { isAbsolute } from 'node:path';
import type { Contract } from '../model/contract.js';
import { InvalidInput } from '../model/problem.js';
import type { WorkloadSettings } from '../model/schemas/workload.js';
import { canonicalJson } from '../model/value.js';
import { expand } from '../targets/placeholders.js';

const IN_CHECKOUT = /\{(repo|root)\}/;

/** Programs that run, or print, what their arguments name. */
const LAUNCHER =
  /(^|\/)(node|tsx|deno|bun|python[\d.]*|ruby|perl|php|java|dotnet|(ba|da|z)?sh|env|cat|make|npm|npx|pnpm|yarn|go|cargo|uv|poetry|bundle)$/;

/** Throws if a live base would start the candidate's own program, and so could only ever agree with it. */
export function checkDistinctPrograms(
  base: Contract,
  candidate: Contract,
  settings: WorkloadSettings,
  place?: { file: string; line: number },
): void {
  if (canonicalJson(base.cli) !== canonicalJson(candidate.cli) || startsFromCheckout(base, settings)) return;
  const message = `With --live both sides would start the same program, ${base.cli.join(' ')}. Start it from "{repo}/...", or check without --live.`;
  throw new InvalidInput(message, place);
}

/** A path into the checkout has to lead to the program itself; one to its data or settings is not enough. */
function startsFromCheckout({ cli, args, env }: Contract, settings: WorkloadSettings): boolean {
  const [program = '', ...words] = [...cli, ...args].map((word) => expand(word, settings.vars ?? {}));
  if (IN_CHECKOUT.test(program)) return true;
  const isLauncher = LAUNCHER.test(program);
  const firstPath = words.findIndex((word) => IN_CHECKOUT.test(word) || isAbsolute(word));
  if (firstPath >= 0 && (isLauncher || (firstPath === 0 && cli.length > 1)))
    return IN_CHECKOUT.test(words[firstPath] as string);
  if (isAbsolute(program) && !isLauncher) return false;
  const isOnSearchPath = Object.entries({ ...env, ...settings.env }).some(
    ([name, value]) => /(PATH|LIB)$/.test(name) && IN_CHECKOUT.test(value),
  );
  // A script in the workload may be put there by `setup`, or call into the checkout through a template.
  const isMadeInWorkload =
    (isLauncher || program.includes('/')) &&
    Boolean(settings.templates ?? IN_CHECKOUT.test(JSON.stringify(settings.setup ?? [])));
  return isOnSearchPath || isMadeInWorkload;
}
