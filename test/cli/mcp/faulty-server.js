// A server of the older era, with the fault that the file named by its first argument holds.
import { spawn } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [faultFile, pidFile] = process.argv.slice(2);
const fault = readFileSync(faultFile, 'utf8');
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const tool = (name) => ({ name, inputSchema: { type: 'object' } });
const pages = { '': { tools: [tool('a')], nextCursor: 'two' }, two: { tools: [tool('b')] } };
let listing;

appendFileSync(pidFile, `${process.pid}\n`);
if (fault === 'logs at the start') console.log('Listening on stdio');
if (fault === 'stays up') {
  process.on('SIGTERM', () => {});
  appendFileSync(pidFile, `${spawn('sleep', ['600']).pid}\n`);
}

function list(id, cursor = '') {
  if (fault === 'never answers') return;
  if (fault === 'exits early') process.exit(3);
  if (fault === 'logs JSON') console.log('{"level":"info"}');
  if (fault === 'logs without a line break') process.stdout.write('Listing... ');
  if (fault === 'ends with an empty cursor') return send({ id, result: { nextCursor: '', ...pages[cursor] } });
  if (fault === 'repeats a cursor') return send({ id, result: pages[''] });
  if (fault === 'has endless pages') return send({ id, result: { tools: [], nextCursor: `${cursor.length}${id}` } });
  if (fault === 'fails on a later page' && cursor) return send({ id, error: { code: -32603, message: 'Lost' } });
  send({ id, result: pages[cursor] });
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (method === 'initialize') {
    const serverInfo = { name: 'faulty', version: '1' };
    const protocolVersion = fault === 'speaks another revision' ? '1999-01-01' : '2025-06-18';
    send({ id, result: { protocolVersion, capabilities: { tools: {} }, serverInfo } });
  } else if (method === 'tools/list' && fault === 'asks first' && !listing) {
    listing = id;
    send({ method: 'notifications/message', params: { level: 'info', data: 'Asking' } });
    send({ id: 'ping', method: 'ping' });
  } else if (id === 'ping') send({ id: 'roots', method: 'roots/list' });
  else if (id === 'roots') list(listing);
  else if (method === 'tools/list') list(id, params?.cursor);
  else if (method === 'tools/call') {
    console.error('Echoing');
    // Pasted as text, so that no number is rounded here.
    const sent = /"arguments":(\{.*?\})/.exec(line)[1];
    const isError = fault === 'fails the call' ? ',"isError":true' : '';
    console.log(`{"jsonrpc":"2.0","id":${id},"result":{"content":[],"structuredContent":${sent}${isError}}}`);
  } else if (id !== undefined && fault === 'dies of what it does not know') process.exit(1);
  else if (id !== undefined && fault !== 'ignores what it does not know')
    send({ id, error: { code: -32601, message: 'Method not found' } });
}
if (fault === 'logs at the end') console.log('Bye');
