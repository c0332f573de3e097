// A small MCP server with no dependency: one JSON-RPC message a line, until stdin ends.
import { createInterface } from 'node:readline';

const path = { type: 'string' };
const tools = [
  {
    name: 'read_note',
    description: 'Read one note by its path.',
    inputSchema: { type: 'object', properties: { path, lines: { type: 'integer' } }, required: ['path'] },
  },
  {
    name: 'delete_note',
    description: 'Delete one note. Ask the user before you call this.',
    inputSchema: { type: 'object', properties: { path }, required: ['path'] },
  },
];
const methods = {
  initialize: () => ({
    protocolVersion: '2025-06-18',
    capabilities: { tools: {} },
    serverInfo: { name: 'notes', version: '1.4.0' },
  }),
  'tools/list': () => ({ tools }),
  'tools/call': (params) => ({
    content: [{ type: 'text', text: JSON.stringify({ path: params.arguments.path, body: 'Buy tea.' }) }],
  }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const result = methods[method]?.(params);
  const answer = result ? { result } : { error: { code: -32601, message: 'Method not found' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}
