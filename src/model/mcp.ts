import { childOf, type Value } from './value.js';

/** Whether the output of a request to an MCP server is a protocol error, or a tool's own. */
export function isErrorResult(output: Value): boolean {
  return childOf(output, 'error') !== undefined || childOf(output, 'isError') === true;
}
