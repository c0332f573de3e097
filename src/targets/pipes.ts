import { constants, openSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { InvalidInput } from '../model/problem.js';

export interface Pipe {
  /** For the child. The caller closes it once the child has started. */
  writer: number;
  reader: Socket;
  closed: Promise<void>;
  path: string;
}

const BATCH = 8;

/**
 * Real pipes, as a shell would give. Node's own are sockets, on which opening /dev/stdout fails and an exit before
 * a flush goes unseen.
 */
export class Pipes {
  private readonly idle: string[] = [];
  private made = 0;
  private making: Promise<void> | undefined;

  constructor(private readonly folder: string) {}

  async open(): Promise<Pipe> {
    while (this.idle.length === 0) {
      this.making ??= this.makeBatch();
      await this.making;
    }
    const path = this.idle.pop() as string;
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const writer = openSync(path, constants.O_WRONLY);
    const reader = new Socket({ fd, readable: true, writable: false });
    // Only a pipe that reached its end has no writer left, and is safe for another run.
    reader.once('close', () => reader.readableEnded && this.idle.push(path));
    return { writer, reader, path, closed: new Promise((resolve) => reader.once('close', resolve)) };
  }

  private async makeBatch(): Promise<void> {
    const paths = Array.from({ length: BATCH }, () => join(this.folder, `pipe-${this.made++}`));
    const env = { PATH: `/usr/bin:/bin:${process.env.PATH}` };
    const { failed, stderr, shortMessage } = await execa('mkfifo', paths, { env, stdin: 'ignore', reject: false });
    this.making = undefined;
    if (failed) {
      const cause = stderr.split('\n')[0] || shortMessage;
      throw new InvalidInput(`No pipe could be made: ${cause}. Set TMPDIR to a local folder with free space.`);
    }
    this.idle.push(...paths);
  }
}
