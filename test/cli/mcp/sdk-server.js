// A notes server on the official SDK. The file named by its argument lists what this version does differently.
import { readFileSync } from 'node:fs';
import { fromJsonSchema, McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';

const has = (change) => readFileSync(process.argv[2], 'utf8').split(/\s+/).includes(change);
const input = (properties, required) => fromJsonSchema({ type: 'object', properties, required });
const notes = new Map();

function makeServer() {
  const instructions = 'Always read a note before you change it.';
  const server = new McpServer({ name: 'notes', version: has('bumped') ? '1.1.0' : '1.0.0' }, { instructions });
  const properties = { body: { type: 'string' }, colour: { enum: has('no-red') ? ['blue'] : ['red', 'blue'] } };
  server.registerTool(
    'add_note',
    {
      description: 'Add a note. Never store a password in it.',
      inputSchema: input(properties, has('colour-required') ? ['body', 'colour'] : has('optional') ? [] : ['body']),
    },
    ({ body }) => {
      const id = notes.size + 1;
      notes.set(id, { id, body, ...(!has('no-kind') && { kind: 'note' }) });
      return { content: [{ type: 'text', text: 'Added.' }], structuredContent: { id } };
    },
  );
  server.registerTool(
    'read_note',
    {
      description: 'Read one note.',
      inputSchema: input({ id: { type: 'integer' } }, ['id']),
      annotations: { readOnlyHint: !has('writes') },
    },
    ({ id }) => ({ content: [{ type: 'text', text: JSON.stringify(notes.get(id), null, 2) }] }),
  );
  server.registerPrompt('tidy', { description: 'Tidy the notes.' }, () => ({ messages: [] }));
  server.registerResource('index', 'notes://index', {}, (uri) => ({ contents: [{ uri: uri.href, text: 'Empty.' }] }));
  return server;
}

if (has('older-era')) await makeServer().connect(new StdioServerTransport());
else serveStdio(makeServer);
