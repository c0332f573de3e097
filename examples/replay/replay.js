#!/usr/bin/env node
// A reader, or a consumer, that replays saved answers: node replay.js ANSWERS [PROMPTS]
// A prompt that has no answer yet is saved in PROMPTS. Save its answer in ANSWERS, under the same name.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

const [answers, prompts] = process.argv.slice(2);
const prompt = await text(process.stdin);
const name = `${createHash('sha256').update(prompt).digest('hex').slice(0, 12)}.txt`;

if (existsSync(join(answers, name))) {
  process.stdout.write(readFileSync(join(answers, name)));
} else {
  if (prompts) {
    mkdirSync(prompts, { recursive: true });
    writeFileSync(join(prompts, name), prompt);
  }
  console.error(`There is no saved answer ${name}.`);
  process.exitCode = 1;
}
