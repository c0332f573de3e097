import { MCP_RESULT } from '../formats/document.js';
import type { ContractLayer, WrittenContract } from '../model/schemas/contract.js';
import type { ContractFile } from './contract-layers.js';

type ContractKey = keyof ContractLayer & keyof WrittenContract;

const REQUEST_KEYS = ['request', 'params', 'call', 'arguments'] as const;
const COMMAND_KEYS = ['stdin', 'exit', 'projections'] as const;
const SERVER_KEYS = ['protocol', 'cli', 'args', 'env', 'passEnv'] as const;

/** Throws if a contract's keys do not fit its `protocol`, or its lack of one. `ofStep` are a step's own layers. */
export function checkProtocol(written: WrittenContract, layers: ContractFile[], ofStep: ContractFile[]): void {
  const refuse = (key: ContractKey, message: string): never => {
    const holder = layers.findLast(({ content }) => key in content);
    throw holder ? holder.faultAt([key], message) : (layers.at(-1) as ContractFile).faultAt([], message);
  };
  const has = (key: ContractKey): boolean => written[key] !== undefined;
  if (!has('protocol')) {
    const key = REQUEST_KEYS.find(has);
    if (key) refuse(key, `\`${key}\` is for an MCP server. Add \`protocol: mcp\` at the top of the file.`);
    return;
  }
  const own = SERVER_KEYS.find((key) => ofStep.some(({ content }) => key in content));
  if (own) refuse(own, `All steps talk to one server. Move \`${own}\` to the top of the file.`);
  if (has('request') === has('call'))
    refuse('call', 'This needs `request` or `call`, and only one, as in `request: tools/list` or `call: TOOL`.');
  if (has('params') && has('call')) refuse('params', '`params` goes with `request`. A `call` takes `arguments`.');
  if (has('arguments') && has('request'))
    refuse('arguments', '`arguments` goes with `call`. A `request` takes `params`.');
  if (written.format !== MCP_RESULT.format)
    refuse('format', 'A result is JSON. Set `format: json`; `decode` reads the strings in it in other formats.');
  const unfit = COMMAND_KEYS.find((key) => written[key]);
  if (unfit) refuse(unfit, `\`${unfit}\` does not apply to a request to an MCP server. Remove it.`);
}
