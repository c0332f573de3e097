import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { findingsOf } from '../../support/project.js';
import { WatchedProject } from '../faults/support.js';

const SERVER = fileURLToPath(new URL('faulty-server.js', import.meta.url));

function recordedServer(steps = {}) {
  const contract = `
cli: [node, ${JSON.stringify(SERVER)}, "{repo}/fault", "{repo}/pids"]
protocol: mcp
steps:
  tools: { request: tools/list, require: ["$..*"] }
  echo: { call: echo, arguments: { id: 12345678901234567891 }, stderr: { facts: ["$"] } }
${Object.entries(steps).map(([name, step]) => `  ${name}: ${JSON.stringify(step)}\n`)}`;
  return new WatchedProject().write({ 'contracts/mcp.yaml': contract, fault: '' }).must('update');
}

test('pages are joined, numbers stay exact, and a step has its own stderr', () => {
  const project = recordedServer();
  const { tools, ...rest } = JSON.parse(project.read('golden/mcp.tools/default.json'));
  expect([tools.map(({ name }) => name), rest]).toEqual([['a', 'b'], {}]);
  expect(project.read('golden/mcp.echo/default.json')).toContain('{"id":12345678901234567891}');
  expect(project.read('golden/mcp.echo/default+stderr.txt')).toBe('Echoing\n');
  expect(project.pids()).toHaveLength(1);
});

const FAULTS = {
  'asks first': [],
  'stays up': [],
  'dies of what it does not know': [],
  'ignores what it does not know': [],
  'ends with an empty cursor': [],
  'logs at the start': [/^format-broken .*not a message.*Listening on stdio/],
  'logs JSON': [/^format-broken .*not a message.*level/],
  'logs without a line break': [/^format-broken .*not a message.*Listing/],
  'logs at the end': [/^format-broken .*not a message.*Bye/],
  'fails the call': [/^exit-changed .*now gives an error/],
  'fails on a later page': [/^exit-changed .*now gives an error.*Lost/, /^required-missing/],
  'exits early': [/^run-aborted .*exited with code 3.*tools\/list/, /^run-aborted .*not run/],
  'repeats a cursor': [/^run-aborted .*a cursor came twice/, /^run-aborted .*not run/],
  'has endless pages': [/^run-aborted .*after 1,000/, /^run-aborted .*not run/],
  'speaks another revision': [/^run-aborted .*handshake failed.*1999-01-01/, /^run-aborted .*not run/],
  'never answers': [/^run-aborted .*timed out after 0.5 s/, /^run-aborted .*not run/],
};

test('a faulty server is handled or gets a clear finding, and nothing is left of it', async () => {
  const project = recordedServer();
  for (const [fault, expected] of Object.entries(FAULTS)) {
    const contract = project.read('contracts/mcp.yaml');
    if (fault === 'never answers') project.write({ 'contracts/mcp.yaml': `${contract}timeout: 0.5\n` });
    const report = await project.write({ fault }).reportOf(['check']);
    const failing = findingsOf(report).filter(({ severity }) => severity !== 'note');
    const found = failing.map(({ rule, message, after }) => `${rule} ${message} ${after}`);
    expect(found, fault).toHaveLength(expected.length);
    for (const pattern of expected) expect(found, fault).toContainEqual(expect.stringMatching(pattern));
    expect(report.exit, fault).toBe(expected.length > 0 ? 1 : 0);
    await project.expectNothingLeft();
  }
});
