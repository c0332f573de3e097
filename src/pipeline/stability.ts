import { Alignment, identitiesIn } from '../compare/align.js';
import { lineChanges } from '../compare/lines.js';
import { stableText, viewOf } from '../compare/view.js';
import type { Contract } from '../model/contract.js';
import { generalPathOf } from '../model/location.js';
import { detailOutputs, guardedAmong } from '../model/outputs.js';
import { InvalidInput } from '../model/problem.js';
import type { Capture, Snapshot } from '../model/snapshot.js';
import { clip, listed } from '../model/wording.js';
import { saysTheSame } from '../rules/form-changed.js';

/** Whether two runs differ in volatile values at most, in any of their outputs. */
export function isSameRun(left: Snapshot, right: Snapshot, contract: Contract): boolean {
  const names = [left, right].flatMap(({ outputs = {} }) => Object.keys(outputs));
  const isSame = (one: Capture | null | undefined, other: Capture | null | undefined, own: Contract): boolean =>
    one && other ? one.exit === other.exit && saysTheSame(one, other, own) : !one && !other;
  return (
    isSame(left, right, contract) &&
    [...detailOutputs(contract), ...guardedAmong(contract, names)].every(({ name, contract: own }) =>
      isSame(left.outputs?.[name], right.outputs?.[name], own),
    )
  );
}

export function unstableOutput(first: Snapshot, again: Snapshot, contract: Contract): InvalidInput {
  const [before, after] = [viewOf(first, contract), viewOf(again, contract)];
  let places: string[] = [];
  if (before?.json && after)
    places = new Alignment(before, after, identitiesIn(before, contract.identity))
      .allChanges()
      .map(({ location }) => generalPathOf(location));
  else if (before && after) places = lineChanges(before, after).removed.map(({ text }) => `"${clip(text, 80)}"`);
  if (first.exit !== again.exit) places = ['the exit code'];
  const names = [first, again].flatMap(({ outputs = {} }) => Object.keys(outputs));
  for (const { name, contract: own } of guardedAmong(contract, names)) {
    const [one, other] = [first, again].map(({ outputs }) => outputs?.[name] && stableText(outputs[name], own));
    if (one !== other) places.push(name);
  }
  const where = places.length > 0 ? `, at ${listed([...new Set(places)])}` : '';
  return new InvalidInput(
    `The output is unstable: it differs between runs${where}. Make it deterministic, or run \`contract accept\`, which lists what differs under \`volatile\`.`,
  );
}
