// Drives a server with the official client. Usage: client.js URL, or client.js COMMAND ARGUMENT...
import assert from 'node:assert/strict';
import {Client} from '@modelcontextprotocol/sdk/client/index.js';
import {StdioClientTransport} from '@modelcontextprotocol/sdk/client/stdio.js';
import {StreamableHTTPClientTransport} from '@modelcontextprotocol/sdk/client/streamableHttp.js';

const [target, ...args] = process.argv.slice(2);
const overHttp = target.startsWith('http://');
const client = new Client({name: 'test', version: '1'});
await client.connect(overHttp
  ? new StreamableHTTPClientTransport(new URL(target))
  : new StdioClientTransport({command: target, args, env: process.env}));

const tools = (await client.listTools()).tools;
assert.equal(tools.every(tool => tool.annotations.readOnlyHint), overHttp);
const found = await client.callTool({name: 'search_standards', arguments: {query: 'crème rota'}});
assert.equal(JSON.parse(found.content[0].text).results[0].file, 'docs/café rules.md');
const started = await client.callTool({name: 'update_task', arguments: {action: 'start', text: 'Try it'}});
assert.equal(started.isError, overHttp);

assert.ok((await client.listPrompts()).prompts.some(prompt => prompt.name === 'bugfix'));
const prompt = await client.getPrompt({name: 'bugfix', arguments: {target: 'src/a.py'}});
assert.match(prompt.messages[0].content.text, /start_workflow.*"bugfix".*"src\/a.py"/);

const read = async uri => (await client.readResource({uri})).contents[0].text;
assert.match(await read('handrail://standards/docs%2Fcaf%C3%A9%20rules.md'), /changes weekly/);
await assert.rejects(read('handrail://standards/..%2F..%2Fsecret.md'), {code: -32002});
const {resources} = await client.listResources();
assert.match(await read(resources.find(resource => resource.uri.startsWith('handrail://rules/')).uri), /Be brief/);
assert.ok(resources.some(resource => resource.name === 'docs/café rules.md'));

await client.close();
