// Drives an official TypeScript client. Usage: sdk_client.mjs NODE_MODULES MAJOR TARGET_JSON
// It reads one command a line, {} to list tools or {name, arguments} to call one, and prints each result.
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

const [modules, major, targetJson] = process.argv.slice(2);
const load = createRequire(`${modules}/`);
const target = JSON.parse(targetJson);
const parts =
  major === "1"
    ? ["sdk/client/index.js", "sdk/client/stdio.js", "sdk/client/streamableHttp.js"]
    : ["client", "client/stdio"];
const sdk = Object.assign({}, ...parts.map((part) => load(`@modelcontextprotocol/${part}`)));

const options = { capabilities: { elicitation: {} }, ...(major === "2" && { versionNegotiation: { mode: "auto" } }) };
const client = new sdk.Client({ name: "test", version: "1" }, options);
const elicit = major === "1" ? load("@modelcontextprotocol/sdk/types.js").ElicitRequestSchema : "elicitation/create";
client.setRequestHandler(elicit, async () => ({ action: "accept", content: { colour: "green" } }));
const transport = target.url
  ? new sdk.StreamableHTTPClientTransport(new URL(target.url))
  : new sdk.StdioClientTransport(target);
await client.connect(transport);

for await (const line of createInterface({ input: process.stdin })) {
  const command = JSON.parse(line);
  const result = await (command.name ? client.callTool(command) : client.listTools()).catch((error) => ({
    raised: String(error),
  }));
  console.log(JSON.stringify(result));
}
await client.close();
