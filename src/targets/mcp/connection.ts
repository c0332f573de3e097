import { Client, type StandardSchemaV1 } from '@modelcontextprotocol/client';
import { parseJson } from '../../formats/json-parser.js';
import { InvalidInput } from '../../model/problem.js';
import { childOf, equalValues, isObject, type Value, type ValueObject } from '../../model/value.js';
import { clip, formatNumber } from '../../model/wording.js';
import type { Pipes } from '../pipes.js';
import type { Call } from '../process.js';
import { type Exchange, ServerTransport } from './transport.js';

/** Some older servers never answer a request that they do not know. */
const PROBE_MS = 2000;
/** The step's own timeout applies, not the client's. */
const NO_TIMEOUT = 2 ** 31 - 1;
const MOST_PAGES = 1000;
const PROBE = 'server/discover';
const SERVER_INFO = 'io.modelcontextprotocol/serverInfo';

/** The contract judges a result, so the client must not refuse or reshape one. */
const ANY_RESULT: StandardSchemaV1 = {
  '~standard': { version: 1, vendor: 'contract', validate: (value) => ({ value }) },
};

/** The server gave no answer that could be judged. The message says why, as a clause. */
export class NoAnswer extends Error {}

/** A response that is JSON only by lenient rules, such as one with a key that occurs twice. */
export class MalformedResponse extends Error {
  constructor(readonly text: string) {
    super();
  }
}

type Negotiation = { mode: 'legacy' } | { mode: 'auto'; probe: { timeoutMs: number } };

/** One MCP server, in either era of the protocol. */
export class Connection {
  transport: ServerTransport;
  private client?: Client;
  private isAborted = false;

  constructor(
    private readonly call: Call,
    private readonly pipes: Pipes,
  ) {
    this.transport = new ServerTransport(call, pipes);
  }

  /** The result of a request, or `{error}`. */
  async request(method: string, params?: ValueObject): Promise<Value> {
    this.client ??= await this.connect({ mode: 'auto', probe: { timeoutMs: PROBE_MS } });
    if (method === 'initialize') return this.description(this.client);
    const first = await this.exchange(this.client, method, params);
    if (!method.endsWith('/list')) return first;

    const pages = [first];
    const cursors = new Set<string>();
    for (let cursor = childOf(first, 'nextCursor'); typeof cursor === 'string'; ) {
      if (cursors.has(cursor)) throw new NoAnswer(`its pages of ${method} never end: a cursor came twice`);
      if (cursors.add(cursor).size >= MOST_PAGES)
        throw new NoAnswer(`its pages of ${method} had not ended after ${formatNumber(MOST_PAGES)}`);
      const page = await this.exchange(this.client, method, { ...params, cursor });
      // An empty cursor is a valid one, but some servers write it for "no more", and then start again.
      if (cursor === '' && equalValues(page, first)) break;
      if (childOf(page, 'error') !== undefined) return page;
      pages.push(page);
      cursor = childOf(page, 'nextCursor');
    }
    return isObject(first) ? joinPages(pages) : first;
  }

  abort(reason: string): Promise<void> {
    this.isAborted = true;
    return this.transport.abort(reason);
  }

  private async connect(versionNegotiation: Negotiation): Promise<Client> {
    const client = new Client(
      { name: 'contract', version: '1' },
      { versionNegotiation, inputRequired: { autoFulfill: false } },
    );
    const fault = await client.connect(this.transport, { timeout: NO_TIMEOUT }).catch((error: Error) => error);
    if (fault instanceof InvalidInput) throw fault;
    const retry = this.isAborted ? undefined : this.retryAfter(versionNegotiation);
    if (retry) {
      await this.transport.close();
      this.transport = new ServerTransport(this.call, this.pipes);
      return this.connect(retry);
    }
    if (!fault) return client;
    const answered = this.exchangeOf('initialize') ?? this.exchangeOf(PROBE);
    if (answered?.response)
      throw new NoAnswer(`the handshake failed: ${clip(fault.message.replace(/\s+/g, ' '), 300)}`);
    throw this.ended('the handshake');
  }

  /** How to start the server again, if the probe for the newer era misled or harmed it. */
  private retryAfter(tried: Negotiation): Negotiation | undefined {
    if (tried.mode === 'legacy' || tried.probe.timeoutMs === NO_TIMEOUT) return undefined;
    const [probe, handshake] = [this.exchangeOf(PROBE), this.exchangeOf('initialize')];
    const isLate = handshake && probe?.response && childOf(resultOf(probe.response), 'supportedVersions');
    if (isLate) return { mode: 'auto', probe: { timeoutMs: NO_TIMEOUT } };
    const hasDied = this.transport.outcome && !probe?.response && !handshake?.response;
    return hasDied ? { mode: 'legacy' } : undefined;
  }

  /** What the server says of itself, in one shape for both eras. */
  private description(client: Client): Value {
    const handshake = this.exchangeOf('initialize');
    const said = parseResponse((handshake ?? this.exchangeOf(PROBE))?.response as string).result;
    if (handshake) return said as Value;
    const { supportedVersions, ...rest } = withoutEnvelope(said as ValueObject);
    const serverInfo = childOf(childOf(said, '_meta'), SERVER_INFO);
    return {
      protocolVersion: client.getNegotiatedProtocolVersion() ?? null,
      ...(serverInfo && { serverInfo }),
      ...rest,
    };
  }

  private async exchange(client: Client, method: string, params?: ValueObject): Promise<Value> {
    const { transport } = this;
    const earlier = transport.exchanges.size;
    const responseOf = (): string | undefined => [...transport.exchanges.values()][earlier]?.response;
    const fault = await new Promise<Error | undefined>((resolve) => {
      transport.onResponse = () => responseOf() && resolve(undefined);
      client.request({ method, params }, ANY_RESULT, { timeout: NO_TIMEOUT }).catch(resolve);
    });
    const response = responseOf();
    if (response) return resultOf(response);
    if (transport.outcome) throw this.ended(method);
    throw new NoAnswer(`${method} could not be sent: ${fault?.message}`);
  }

  private exchangeOf(method: string): Exchange | undefined {
    return [...this.transport.exchanges.values()].findLast((exchange) => exchange.method === method);
  }

  private ended(awaited: string): NoAnswer {
    const { aborted, exit } = this.transport.outcome ?? {};
    return new NoAnswer(`${aborted ?? `it exited with code ${exit}`}, and had not answered ${awaited}`);
  }
}

function parseResponse(response: string): ValueObject {
  const parsed = parseJson(response);
  if ('reason' in parsed) throw new MalformedResponse(response);
  return parsed.exact as ValueObject;
}

function resultOf(response: string): Value {
  const { error, result = null } = parseResponse(response);
  if (error !== undefined && error !== null) return { error };
  return isObject(result) ? withoutEnvelope(result) : result;
}

/** The newer era adds these to results for the client alone. With them, an upgrade of the SDK would be a change. */
function withoutEnvelope({ ttlMs, cacheScope, ...result }: ValueObject): ValueObject {
  if (result.resultType === 'complete') delete result.resultType;
  if (!isObject(result._meta) || !(SERVER_INFO in result._meta)) return result;
  const { _meta, ...bare } = result;
  const { [SERVER_INFO]: _, ...own } = _meta as ValueObject;
  return Object.keys(own).length > 0 ? { ...result, _meta: own } : bare;
}

function joinPages(pages: Value[]): ValueObject {
  const { nextCursor, ...first } = pages[0] as ValueObject;
  return Object.fromEntries(
    Object.entries(first).map(([key, value]) => [
      key,
      Array.isArray(value) ? pages.flatMap((page) => childOf(page, key) ?? []) : value,
    ]),
  );
}
