import { execFile } from 'node:child_process';
import { constants, openSync, readSync } from 'node:fs';
import { Socket, type SocketConstructorOpts } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { InvalidInput } from '../model/problem.js';

const BATCH = 16;
const POLL_MS = 10;
/** More reads than empty a pipe, so that only a writer who goes on can use them up. */
const MOST_READS = 64;

/** Each read is copied out at once, so all pipes share it. */
const buffer = Buffer.allocUnsafeSlow(64 * 1024);

/** A FIFO that is being read. */
class Pipe {
  /** For the child. The caller closes it once the child has started. */
  readonly writer: number;
  private readonly descriptor: number;
  private readonly reader: Socket;

  constructor(
    readonly path: string,
    private readonly onData: (chunk: Buffer) => void,
    private readonly onEnd: () => void,
  ) {
    this.descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    this.writer = openSync(path, constants.O_WRONLY);
    // With `onread` the socket holds nothing back, so its reads and those of `drain` stay in order.
    const onread = { buffer, callback: (length: number) => this.deliver(length) };
    this.reader = new Socket({ fd: this.descriptor, readable: true, writable: false, onread } as SocketConstructorOpts);
    this.reader.once('end', () => this.end());
  }

  /** Reads to the end, and says whether that came within `ms`. It polls, since macOS raises no event at a FIFO's end. */
  async ends(ms: number): Promise<boolean> {
    for (let waited = 0; !this.drain(); waited += POLL_MS) {
      if (waited >= ms) return false;
      await sleep(POLL_MS);
    }
    return true;
  }

  close(): void {
    this.reader.destroy();
  }

  /** Reads what is there, and says whether the pipe is done with. */
  drain(): boolean {
    try {
      for (let reads = 0; reads < MOST_READS && !this.reader.destroyed; reads++) {
        const length = readSync(this.descriptor, buffer);
        if (length > 0) this.deliver(length);
        else this.end();
      }
    } catch (error) {
      // The pipe is empty, and a writer is left.
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
    }
    return this.reader.destroyed;
  }

  private deliver(length: number): void {
    this.onData(Buffer.from(buffer.subarray(0, length)));
  }

  private end(): void {
    if (this.reader.destroyed) return;
    this.close();
    this.onEnd();
  }
}

/**
 * Real pipes, as a shell would give. Node's own are sockets, on which opening /dev/stdout fails and an exit before
 * a flush goes unseen.
 */
export class Pipes {
  private readonly idle: string[] = [];
  private made = 0;
  private making: Promise<void> | undefined;

  constructor(private readonly folder: string) {}

  async open(onData: (chunk: Buffer) => void): Promise<Pipe> {
    while (this.idle.length === 0) {
      this.making ??= this.makeBatch();
      await this.making;
    }
    const path = this.idle.pop() as string;
    // Only a pipe that reached its end has no writer left, and is safe for another run.
    return new Pipe(path, onData, () => this.idle.push(path));
  }

  private async makeBatch(): Promise<void> {
    const paths = Array.from({ length: BATCH }, () => join(this.folder, `pipe-${this.made++}`));
    try {
      await promisify(execFile)('mkfifo', paths, { env: { PATH: `/usr/bin:/bin:${process.env.PATH}` } });
      this.idle.push(...paths);
    } catch (error) {
      const { stderr, message } = error as Error & { stderr?: string };
      const cause = stderr?.split('\n')[0] || message;
      throw new InvalidInput(`No pipe could be made: ${cause}. Set TMPDIR to a local folder with free space.`);
    } finally {
      this.making = undefined;
    }
  }
}
