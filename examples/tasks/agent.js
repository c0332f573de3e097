#!/usr/bin/env node
// A scripted consumer for `contract trial`. It reads a prompt that holds the output of `tasks list`, and picks a task.
import { text } from 'node:stream/consumers';

const [request, ...rest] = (await text(process.stdin)).split('\n\n');
const output = rest.join('\n\n').trim();

function reply() {
  if (output === '') return 'I cannot see any task.';
  const { todos, omitted } = JSON.parse(output);
  const topic = /about "(.+?)"/.exec(request)?.[1] ?? '';
  const wanted = todos.filter(({ title = '' }) => title.includes(topic));
  // Like a hasty agent, it takes a task that has no status for a ready one.
  const task = wanted.find(({ status = 'ready' }) => status === 'ready');
  if (!task && omitted > 0) return JSON.stringify({ detail: true });
  const blocked = wanted.filter(({ status }) => status === 'blocked').map(({ id }) => `${id} is blocked.`);
  return [task ? `I take ${task.id}.` : 'Nothing is ready.', ...blocked].join(' ');
}

console.log(reply());
