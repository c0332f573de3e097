import { isUtf8 } from 'node:buffer';
import { setTimeout as sleep } from 'node:timers/promises';
import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import { tryJson } from '../../model/try-json.js';
import { isObject, printJson, valueOfLiteral } from '../../model/value.js';
import type { Pipes } from '../pipes.js';
import { type Call, type Outcome, printedTooMuch, type Running, runProcess } from '../process.js';

/** How long a server gets to exit by itself after its stdin has ended, and then after SIGTERM. */
const [END_MS, TERMINATE_MS] = [200, 1000];
const NEWLINE = 0x0a;

/** A request that was sent, with its response as the server wrote it. */
export interface Exchange {
  method: string;
  response?: string;
}

/**
 * The stdio transport of MCP. The SDK's own starts the server outside our process groups, drops what is not a message,
 * and hands over results with their numbers rounded.
 */
export class ServerTransport implements Transport {
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;
  // The client tells stdio from HTTP by these two, and only on stdio takes silence for an older server.
  readonly pid = null;
  readonly stderr = null;

  readonly exchanges = new Map<unknown, Exchange>();
  /** Called for each response to one of `exchanges`. */
  onResponse?: () => void;
  /** Set once the process has ended. */
  outcome?: Outcome;
  maxOutput: number;

  private running?: Running;
  private ended?: Promise<void>;
  private partial: Buffer[] = [];
  private strays: Buffer[] = [];
  private bytes = 0;

  constructor(
    private readonly call: Call,
    private readonly pipes: Pipes,
  ) {
    this.maxOutput = call.maxOutput;
  }

  start(): Promise<void> {
    return new Promise((resolve, reject) => {
      const onStart = (running: Running): void => {
        this.running = running;
        resolve();
      };
      const dialogue = { onStart, onStdout: (chunk: Buffer) => this.read(chunk) };
      this.ended = runProcess({ ...this.call, timeout: Infinity, dialogue }, this.pipes).then((outcome) => {
        this.readLine(Buffer.concat(this.partial));
        this.outcome = outcome;
        this.onclose?.();
      }, reject);
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if ('method' in message && 'id' in message) this.exchanges.set(message.id, { method: message.method });
    this.running?.stdin.write(`${printJson(valueOfLiteral(JSON.parse(JSON.stringify(message))))}\n`);
  }

  /** Ends the server as the protocol says: by closing its stdin, then with SIGTERM, then with SIGKILL. */
  async close(): Promise<void> {
    const endsIn = (ms: number) => Promise.race([this.ended?.then(() => true), sleep(ms, false, { ref: false })]);
    this.running?.stdin.end();
    if (!this.running || (await endsIn(END_MS))) return;
    this.running.terminate();
    if (await endsIn(TERMINATE_MS)) return;
    await this.abort('it did not exit');
  }

  async abort(reason: string): Promise<void> {
    if (!this.outcome) this.running?.abort(reason);
    await this.ended;
  }

  /** What the server wrote since the last call, apart from its messages. */
  takeOutput(): { strays: Buffer; stderr: Buffer } {
    const strays = Buffer.concat(this.strays.splice(0));
    this.bytes = 0;
    return { strays, stderr: this.running?.takeStderr() ?? Buffer.alloc(0) };
  }

  private read(chunk: Buffer): void {
    this.bytes += chunk.length;
    if (this.bytes > this.maxOutput) {
      this.running?.abort(printedTooMuch(this));
      return;
    }
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      this.readLine(Buffer.concat([...this.partial.splice(0), chunk.subarray(start, end + 1)]));
      start = end + 1;
    }
    this.partial.push(chunk.subarray(start));
  }

  private readLine(line: Buffer): void {
    // A notice with no line break after it stands before the next message.
    const start = Math.max(0, line.indexOf('{'));
    const text = line.toString('utf8', start);
    const message = tryJson(text);
    const isMessage = isObject(message) && message.jsonrpc === '2.0';
    const stray = isMessage && isUtf8(line) ? line.subarray(0, start) : line;
    if (stray.toString().trim() !== '') this.strays.push(stray);
    if (!isMessage) return;
    const exchange = 'method' in message ? undefined : this.exchanges.get(message.id);
    if (exchange) {
      exchange.response ??= text;
      this.onResponse?.();
    }
    this.onmessage?.(message as JSONRPCMessage);
  }
}
