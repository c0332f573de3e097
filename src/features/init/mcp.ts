import { documentOf } from '../../compare/decode.js';
import { detectReading } from '../../formats/detect.js';
import { MCP_RESULT } from '../../formats/document.js';
import { type Contract, readingOf, withDefaults } from '../../model/contract.js';
import { isErrorResult } from '../../model/mcp.js';
import { InvalidInput } from '../../model/problem.js';
import type { WrittenContract } from '../../model/schemas/contract.js';
import type { Capture } from '../../model/snapshot.js';
import { tryJson } from '../../model/try-json.js';
import { childOf, childrenOf, isObject, type Value } from '../../model/value.js';
import { clip } from '../../model/wording.js';
import { mergeContracts } from '../../project/contracts.js';
import { suggest } from '../../project/validate.js';
import { captureRun } from '../../targets/capture.js';
import { withWorkspace } from '../../targets/workspace.js';
import { type Inference, inferContract } from '../inference/infer.js';
import type { Runs } from '../inference/proposal.js';
import { likelyWords } from './call.js';
import { sessionText } from './contract-text.js';
import type { ContractDraft, PreparedCall } from './draft.js';
import { commandFailed, inRounds } from './sample.js';
import { callWarnings } from './warnings.js';

type Request = Pick<WrittenContract, 'request' | 'call' | 'arguments'>;

interface McpStep {
  name: string;
  request: Request;
}

const SERVER: McpStep = { name: 'server', request: { request: 'initialize' } };
const SERVER_VERSION = '$.serverInfo.version';

/** Each list, with the capability that announces it. */
const LISTS = [
  { name: 'tools', capability: 'tools', method: 'tools/list' },
  { name: 'prompts', capability: 'prompts', method: 'prompts/list' },
  { name: 'resources', capability: 'resources', method: 'resources/list' },
  { name: 'templates', capability: 'resources', method: 'resources/templates/list' },
];

const resultOf = (capture: Capture): Value => tryJson(capture.stdout) as Value;

/** Guards what an MCP server says of itself, its lists, and the answers to the `calls`, each written as TOOL=JSON. */
export async function draftMcp(prepared: PreparedCall, calls: readonly string[]): Promise<ContractDraft> {
  const { defaults, places, setting, typed, version } = prepared;
  const called = calls.map(parseCall);
  const args = likelyWords(typed.args, places);
  const server = { ...setting, args, protocol: 'mcp', ...MCP_RESULT } as const;
  const contractOf = (request: Request): Contract =>
    withDefaults(mergeContracts(defaults, { ...server, ...request }) as WrittenContract);
  const run = (steps: McpStep[]) => runSession(steps, contractOf, prepared);

  const lists = await listsOf(run);
  const tools = lists.flatMap(({ items, name }) =>
    name === 'tools' ? items.map((tool) => childOf(tool, 'name')) : [],
  );
  for (const { call = '' } of called) {
    if (!tools.includes(call))
      throw new InvalidInput(`--call names no tool of this server: ${call}. ${suggest(call, tools.map(String))}`);
  }
  const steps = called.reduce(withCall, [SERVER, ...lists]);
  const rounds = await inRounds(() => run(steps));
  const longestRunMs = Math.max(...rounds.map(({ durationMs }) => durationMs));

  const warnings = callWarnings(contractOf({}), places);
  const entries = steps.map((step, index) => {
    const samples = prepared.workloads.map(({ name }, workload) => ({
      workload: name,
      outputs: rounds.map(({ captures }) => captures[workload]?.[index]) as Runs<Capture>['outputs'],
    }));
    const captures = samples.flatMap(({ outputs }) => outputs);
    const texts = captures.map(({ stdout }) => stdout);
    const reading = step.request.call ? detectReading(texts, [], MCP_RESULT.format) : readingOf(server);
    const inferred = inferContract(
      samples,
      { ...contractOf({}), ...reading },
      { now: Date.now(), longestRunMs, version },
    );
    const error = captures.find((capture) => isErrorResult(resultOf(capture)));
    if (error) warnings.push(`${step.name} gives an error, which is now guarded: ${clip(error.stdout.trim(), 300)}`);
    warnings.push(...inferred.warnings.map((warning) => `${step.name}: ${warning}`));
    return { name: step.name, keys: step.request, inference: withProtocolRules(inferred, step, captures) };
  });
  const head = {
    ...server,
    args: args.length > 0 || defaults.args ? args : undefined,
    format: defaults.format && server.format,
  };
  return { text: sessionText(head, entries), warnings };
}

function parseCall(typed: string): Request {
  const [, call = '', json = ''] = /^([^=]*)=?(.*)$/s.exec(typed) ?? [];
  const given = json.trim() === '' ? {} : tryJson(json);
  if (!isObject(given))
    throw new InvalidInput(
      `The arguments of --call ${call} are no JSON object. Write --call '${call}={"name":"value"}'.`,
    );
  return { call: call.trim(), arguments: Object.keys(given).length > 0 ? given : undefined };
}

/** A step is named after its tool. */
function withCall(steps: McpStep[], request: Request): McpStep[] {
  const stem = (request.call ?? '').replace(/[^\w-]+/g, '_').replace(/^(?![a-z])/i, 'call_');
  const isTaken = (name: string): boolean => steps.some((step) => step.name.toLowerCase() === name.toLowerCase());
  let name = stem;
  for (let count = 2; isTaken(name); count++) name = `${stem}-${count}`;
  return [...steps, { name, request }];
}

/** The lists that the server announces and answers, on every workload. */
async function listsOf(run: (steps: McpStep[]) => Promise<SessionRun>): Promise<(McpStep & { items: Value[] })[]> {
  const described = (await run([SERVER])).captures.flat().map(resultOf);
  const steps = LISTS.filter(({ capability }) =>
    described.every((result) => childOf(childOf(result, 'capabilities'), capability)),
  ).map(({ name, method }) => ({ name, request: { request: method } }));
  const { captures } = await run(steps);
  return steps.flatMap((step, index) => {
    const results = captures.map((ofWorkload) => resultOf(ofWorkload[index] as Capture));
    const items = results.flatMap((result) =>
      childrenOf(result).flatMap(([, list]) => (Array.isArray(list) ? list : [])),
    );
    return results.some(isErrorResult) ? [] : { ...step, items };
  });
}

interface SessionRun {
  /** For each workload, one for each step. */
  captures: Capture[][];
  durationMs: number;
}

function runSession(
  steps: McpStep[],
  contractOf: (request: Request) => Contract,
  { project, workloads }: PreparedCall,
): Promise<SessionRun> {
  const session = steps.map(({ name, request }) => ({ name, contract: contractOf(request) }));
  return withWorkspace(async (workspace) => {
    const started = performance.now();
    const captures: Capture[][] = [];
    for (const workload of workloads) {
      const ofWorkload: Capture[] = [];
      for (const step of session) {
        const { snapshot } = await captureRun({ ...step, session }, { site: project, workload }, workspace);
        if (snapshot.aborted) throw commandFailed(`was aborted: ${snapshot.aborted}`, snapshot);
        if (!documentOf(snapshot, step.contract))
          throw commandFailed('wrote to stdout what is not a message; a server must log to stderr', snapshot);
        ofWorkload.push(snapshot);
      }
      captures.push(ofWorkload);
    }
    return { captures, durationMs: performance.now() - started };
  });
}

/** What the protocol says beyond the output: a list has no order, and a server's version changes with each release. */
function withProtocolRules(inference: Inference, step: McpStep, captures: Capture[]): Inference {
  if (step.request.call) return inference;
  const hasVersion = captures.every((capture) => childOf(childOf(resultOf(capture), 'serverInfo'), 'version'));
  if (!hasVersion) return { ...inference, ordered: [] };
  const others = inference.volatile.filter(({ value }) => value !== SERVER_VERSION);
  return { ...inference, forms: [], suggested: [], volatile: [{ value: SERVER_VERSION }, ...others] };
}
