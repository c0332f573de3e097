// As much of an MCP server as `tools/list` needs: one JSON-RPC message a line, until stdin ends.
import { createInterface } from 'node:readline';

const inputSchema = { type: 'object', properties: { path: { type: 'string' } }, required: ['path'] };
const results = {
  initialize: {
    protocolVersion: '2025-06-18',
    capabilities: { tools: {} },
    serverInfo: { name: 'notes', version: '1.4.0' },
  },
  'tools/list': {
    tools: [
      { name: 'read_note', description: 'Read one note by its path.', inputSchema },
      { name: 'delete_note', description: 'Delete one note. Ask the user before you call this.', inputSchema },
    ],
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: results[method] }));
}
