import { setTimeout as sleep } from 'node:timers/promises';
import { documentOf } from '../../compare/decode.js';
import { stableText } from '../../compare/view.js';
import { detectReading } from '../../formats/detect.js';
import { isStructured } from '../../formats/document.js';
import { type Contract, type Reading, readingOf, SELECTOR_KEYS } from '../../model/contract.js';
import { guardedOutputs } from '../../model/outputs.js';
import type { Capture, Snapshot } from '../../model/snapshot.js';
import { canonicalJson, isObject } from '../../model/value.js';
import { captureCases } from '../../pipeline/capture.js';
import { type Plan, planAgainst } from '../../pipeline/plan.js';
import { type Inference, inferContract } from '../inference/infer.js';
import { allEqual, type Runs } from '../inference/proposal.js';
import { TICK_MS } from '../init/sample.js';
import type { OutputKeys, Repair } from './broken-contract.js';
import type { ContractEdit } from './contract-editor.js';
import { outputsOf } from './repairs.js';

/** By contract. */
export type Samples = Map<string, Runs<Snapshot>[]>;

/** Runs some cases twice more, in different seconds. */
export async function sampleCases({ baseline, suite, options, workspace }: Plan, cases: string[]): Promise<Samples> {
  const samples: Samples = new Map();
  if (cases.length === 0) return samples;
  const round = async () =>
    captureCases(await planAgainst(baseline, suite, { ...options, cases }, workspace), ({ run }) => run.snapshot);
  const first = await round();
  await sleep(TICK_MS);
  for (const [index, { contract, workload, value }] of (await round()).entries()) {
    const earlier = first[index]?.value;
    if (earlier && value && !earlier.aborted && !value.aborted)
      samples.set(contract, [...(samples.get(contract) ?? []), { workload, outputs: [earlier, value] }]);
  }
  return samples;
}

function runsOf(runs: Runs<Snapshot>[], { key }: OutputKeys, contract: Contract): Runs<Capture>[] {
  const guarded = guardedOutputs(contract).find((each) => each.key === key);
  if (!guarded) return runs;
  return runs.flatMap(({ workload, outputs }) =>
    Object.keys(outputs[0].outputs ?? {})
      .filter(guarded.matches)
      .map((name) => outputs.map((snapshot) => snapshot.outputs?.[name]))
      .flatMap((captures) =>
        captures.every(Boolean) ? { workload, outputs: captures as Runs<Capture>['outputs'] } : [],
      ),
  );
}

const infer = (runs: Runs<Capture>[], contract: Contract & Reading): Inference =>
  inferContract(runs, contract, { now: Date.now(), longestRunMs: 0 });

export interface MaskOffer {
  contract: string;
  masks: unknown[];
  warnings: string[];
  edits: ContractEdit[];
}

/** The masks that `init` would write, for each output that differs from run to run. */
export function maskOffers(name: string, contract: Contract, samples: Samples): MaskOffer[] {
  return outputsOf(contract).flatMap((output) => {
    const own = output.contract;
    const runs = runsOf(samples.get(name) ?? [], output, contract).filter(({ outputs }) =>
      outputs.every((capture) => documentOf(capture, own)),
    );
    const isSteady = (volatile: Contract['volatile']): boolean =>
      runs.every(({ outputs }) => allEqual(outputs.map((capture) => stableText(capture, { ...own, volatile }))));
    if (isSteady(own.volatile)) return [];
    const { volatile, warnings } = infer(runs, own);
    const all = volatile
      .map(({ value }) => value)
      .filter((mask) => !own.volatile.some((old) => canonicalJson(old) === canonicalJson(mask)));
    // `init` also masks what it expects to change. Here the maintainer has had a say, so only what does is added.
    const masks = all.reduce((kept, mask) => {
      const others = kept.filter((other) => other !== mask);
      return isSteady([...own.volatile, ...others]) ? others : kept;
    }, all);
    const edits = masks.map(
      (entry): ContractEdit => ({ contract: name, at: [...output.at, 'volatile'], change: { kind: 'add', entry } }),
    );
    return { contract: output.key ? `${name} (${output.key})` : name, masks, warnings, edits };
  });
}

/** A document that is cut short, or has a notice beside it, is broken and not a text. */
const MARKUP_LINE = /^(\[\s*)?(\{\s*"|<\?xml)|^\[\s*(["[]|$)/m;

/** The edits for an output in a new format. Between free text and a structure, no selector carries over. */
export function rereading(name: string, contract: Contract, output: OutputKeys, samples: Samples): Repair[] {
  const runs = runsOf(samples.get(name) ?? [], output, contract);
  const texts = runs.flatMap(({ outputs }) => outputs.map(({ stdout }) => stdout));
  // An empty output shows no format.
  if (texts.length === 0 || texts.some((text) => text.trim() === '')) return [];
  const old = output.contract;
  const reading = detectReading(texts, contract.args);
  if (!runs.every(({ outputs }) => outputs.every((capture) => documentOf(capture, reading)))) return [];
  if (!isStructured(reading) && texts.some((text) => MARKUP_LINE.test(text))) return [];
  const put = (key: string, value: unknown): Repair => ({
    at: [key],
    change: value === undefined ? { kind: 'unset' } : { kind: 'set', value },
  });
  const repairs = Object.keys({ ...readingOf(old), ...reading }).map((key) => put(key, reading[key as keyof Reading]));
  if (isStructured(old) === isStructured(reading)) return repairs;

  const fresh = infer(runs, {
    ...old,
    header: undefined,
    delimiter: undefined,
    decode: undefined,
    ...reading,
    volatile: [],
  });
  const lists = ['require', ...SELECTOR_KEYS, 'volatile', 'projections'] as const;
  const entriesOf = (key: string): unknown[] =>
    ((fresh as unknown as Record<string, unknown[]>)[key] ?? []).map((entry) =>
      isObject(entry) && 'value' in entry ? entry.value : entry,
    );
  return [
    ...repairs,
    ...['schema', 'identity'].map((key) => put(key, undefined)),
    { at: ['budget', 'each'], change: { kind: 'unset' } },
    ...old.obligations.flatMap((entry): Repair[] => {
      const { in: place, ...anywhere } = entry;
      return place ? [{ at: ['obligations'], change: { kind: 'replace', entry, by: [anywhere] } }] : [];
    }),
    ...lists.flatMap((key): Repair[] => [
      ...old[key].map((entry): Repair => ({ at: [key], change: { kind: 'replace', entry, by: [] } })),
      ...entriesOf(key).map((entry): Repair => ({ at: [key], change: { kind: 'add', entry } })),
    ]),
  ];
}
