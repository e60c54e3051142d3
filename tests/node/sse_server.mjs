// A server on the HTTP+SSE transport, made with the official TypeScript SDK as its example is. It prints its port.
// With an argument, it tells clients to post there.
import { createServer } from "node:http";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { z } from "zod";

const [, elsewhere] = process.argv;
const sessions = new Map();
const answer = (text) => ({ content: [{ type: "text", text: `${text}` }] });
let erased = 0;

function newServer() {
  const server = new McpServer({ name: "older", version: "1" }, { instructions: "Add with care." });
  const reads = { readOnlyHint: true };
  server.registerTool("add", { inputSchema: { a: z.number(), b: z.number() }, annotations: reads }, ({ a, b }) =>
    answer(a + b),
  );
  server.registerTool("erase", { annotations: { destructiveHint: true } }, () => answer(`erased ${++erased}`));
  server.registerTool("count", { annotations: reads }, () => answer(erased));
  server.registerTool("hang_up", { annotations: { destructiveHint: true } }, () =>
    server.close().then(() => answer(++erased)),
  );
  server.registerTool("choose", { annotations: reads }, async () => {
    const requestedSchema = { type: "object", properties: { colour: { type: "string" } } };
    return answer((await server.server.elicitInput({ message: "Which colour?", requestedSchema })).content.colour);
  });
  return server;
}

const http = createServer(async (request, response) => {
  const url = new URL(request.url, "http://localhost");
  const session = sessions.get(url.searchParams.get("sessionId"));
  if (request.headers["x-key"] !== "sesame") {
    response.writeHead(request.method === "POST" && url.pathname === "/sse" ? 404 : 401).end();
  } else if (request.method === "GET" && url.pathname === "/sse" && elsewhere) {
    response.writeHead(200, { "content-type": "text/event-stream" }).write(`event: endpoint\ndata: ${elsewhere}\n\n`);
  } else if (request.method === "GET" && url.pathname === "/sse") {
    const transport = new SSEServerTransport("/messages", response);
    sessions.set(transport.sessionId, transport);
    response.on("close", () => sessions.delete(transport.sessionId));
    await newServer().connect(transport);
  } else if (request.method === "POST" && url.pathname === "/messages" && session) {
    await session.handlePostMessage(request, response);
  } else {
    response.writeHead(404).end();
  }
});
http.listen(0, "127.0.0.1", () => console.log(`${http.address().port}`));
