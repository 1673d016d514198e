// As much of ClickHouse's HTTP interface as the driver and the tests use, in front of chDB.
// Queries run one at a time, and a result is complete before its first byte is sent.
// usage: node chdb-front.mjs PACKAGE_DIRECTORY, with the password in CHDB_PASSWORD
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';

// Only the parent holds this pipe open, so the server cannot outlive it.
process.stdin.on('end', () => process.kill(process.pid, 'SIGKILL')).resume();

const distribution = pathToFileURL(`${process.argv[2]}/dist/`);
const { AsyncChdb } = await import(new URL('index.js', distribution));
const engine = await AsyncChdb.create({ moduleUrl: new URL('chdb.mjs', distribution).href });
// The engine drops its tables when its last connection closes.
await engine.connect();

const login = `Basic ${Buffer.from(`default:${process.env.CHDB_PASSWORD}`).toString('base64')}`;
const notSettings = new Set(['database', 'query', 'query_id', 'wait_end_of_query']);
const quote = (text, mark) => mark + text.replace(/[\\'`]/g, '\\$&') + mark;

async function run(request, body) {
  if (request.headers.authorization !== login) {
    throw new Error('Code: 516. DB::Exception: Authentication failed. (AUTHENTICATION_FAILED)');
  }
  const parameters = new URL(request.url, 'http://localhost').searchParams;
  const database = parameters.get('database') ?? request.headers['x-clickhouse-database'];
  const settings = [...parameters]
    .filter(([name]) => !notSettings.has(name))
    .map(([name, value]) => `${name} = ${quote(value, "'")}`);
  let sql = body.toString();
  if (parameters.has('query')) {
    await engine.putFile('/tmp/rows', body);
    sql = parameters.get('query').replace(/\bFORMAT\s+\w+\s*$/, "FROM INFILE '/tmp/rows' $&");
  }
  const setUp = [`USE ${quote(database ?? 'default', '`')}`];
  if (settings.length > 0) {
    setUp.push(`SET ${settings.join(', ')}`);
  }
  const session = await engine.connect();
  try {
    await session.query(setUp.join('; '));
    return (await session.query(sql, 'TabSeparated')).data;
  } finally {
    await session.close();
  }
}

let queue = Promise.resolve();
const server = createServer(async (request, response) => {
  try {
    const body = await buffer(request);
    const result = queue.then(() => run(request, body));
    queue = result.catch(() => {});
    response.end(await result);
  } catch (error) {
    const code = /Code: (\d+)/.exec(error.message)?.[1];
    response.writeHead(500, code ? { 'X-ClickHouse-Exception-Code': code } : {});
    response.end(error.message);
  }
});
server.keepAliveTimeout = 0;
server.listen(0, '127.0.0.1', () => console.log(`port ${server.address().port}`));
