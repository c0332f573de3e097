import type { Contract } from '../../model/contract.js';
import { EXACT_KEY, ExactNumber, mapChildren, printJson, type Value, type ValueObject } from '../../model/value.js';
import { within } from '../deadline.js';
import { digestOfFile, findExecutable } from '../executable.js';
import type { Call } from '../process.js';
import type { Sandbox } from '../sandbox.js';
import type { SavedValue } from '../saved-values.js';
import type { Session, StepResult } from '../session.js';
import type { Workspace } from '../workspace.js';
import { Connection, MalformedResponse, NoAnswer } from './connection.js';

/** All steps are requests to one MCP server, which the first of them starts. */
export class McpSession implements Session {
  private server?: { call: Call; connection: Connection };

  constructor(
    private readonly workspace: Workspace,
    private stepsLeft: number,
  ) {}

  async run(contract: Contract, sandbox: Sandbox, saved: readonly SavedValue[]): Promise<StepResult> {
    this.server ??= this.serverFor(contract, sandbox);
    const { call, connection } = this.server;
    const { timeout, maxOutput } = contract;
    const [method, params] = requestOf(contract);
    const started = performance.now();
    connection.transport.maxOutput = maxOutput;
    const sent = params && (expanded(params, sandbox, saved) as ValueObject);
    const ask = () => connection.request(method, sent).then(printJson).catch(withoutResult);
    const { result, isInDoubt } = await within(timeout * 1000, ask, () =>
      connection.abort(`it timed out after ${timeout} s`),
    );
    const durationMs = Math.round(performance.now() - started);
    const aborted = result instanceof NoAnswer ? result.message : undefined;
    // What the server writes as it ends belongs to the last step.
    if (--this.stepsLeft === 0 || aborted) await this.close();
    const { strays, stderr } = connection.transport.takeOutput();
    return {
      executable: call.executable,
      argv: call.argv,
      // Whatever was no message comes first, so the output is not JSON.
      stdout: aborted ? Buffer.alloc(0) : Buffer.concat([strays, Buffer.from(`${result}\n`)]),
      stderr,
      exit: aborted ? null : 0,
      aborted,
      durationMs,
      isInDoubt: isInDoubt && !aborted,
    };
  }

  async close(): Promise<void> {
    await this.server?.connection.transport.close();
  }

  private serverFor({ cli, args, timeout, maxOutput }: Contract, { cwd, env, expand }: Sandbox) {
    const argv = [...cli, ...args].map(expand);
    const call = { executable: findExecutable(argv[0] ?? '', cwd, env.PATH ?? ''), argv, cwd, env, timeout, maxOutput };
    // The receipt needs this later, and the server can start meanwhile.
    void digestOfFile(call.executable);
    return { call, connection: new Connection(call, this.workspace.pipes) };
  }
}

function requestOf({ request, params, call, arguments: given = {} }: Contract): [string, ValueObject | undefined] {
  if (request !== undefined) return [request, params as ValueObject | undefined];
  return ['tools/call', { name: call as string, arguments: given as ValueObject }];
}

/** A string that is one placeholder and nothing else takes the saved value's type. */
function expanded(value: Value, sandbox: Sandbox, saved: readonly SavedValue[]): Value {
  if (typeof value !== 'string') return mapChildren(value, (child) => expanded(child, sandbox, saved));
  const literal = saved.findLast(({ name }) => value === `{${name}}`)?.literal ?? sandbox.expand(value);
  return literal instanceof ExactNumber ? { [EXACT_KEY]: literal.text } : literal;
}

function withoutResult(error: unknown): string | NoAnswer {
  if (error instanceof MalformedResponse) return error.text;
  if (error instanceof NoAnswer) return error;
  throw error;
}
