import { generateText, stepCountIs, streamText, tool } from "ai";
import { convertArrayToReadableStream, MockLanguageModelV3 } from "ai/test";
import { applyDecisions, guard } from "askfirst/ai";
import { z } from "zod";
import { context, gate, load, nextCalls, refund, request, save, schema, serve } from "./worker.mjs";

globalThis.AI_SDK_LOG_WARNINGS = false;
let told = [];

function respond({ prompt }) {
  const results = prompt.filter(({ role }) => role === "tool").flatMap(({ content }) => content);
  told = results.map(({ output }) => output.value ?? output.reason);
  const content = nextCalls(told.length).map(({ id, name, args }) => ({
    type: "tool-call",
    toolCallId: id,
    toolName: name,
    input: JSON.stringify(args),
  }));
  const finishReason = { unified: content.length > 0 ? "tool-calls" : "stop" };
  return { content, finishReason, usage: { inputTokens: {}, outputTokens: {} }, warnings: [] };
}

const model = new MockLanguageModelV3({
  doGenerate: async (options) => respond(options),
  async doStream(options) {
    const { content, ...end } = respond(options);
    return { stream: convertArrayToReadableStream([...content, { type: "finish", ...end }]) };
  },
});

async function* streamingRefund(input) {
  yield "starting";
  yield await refund(input);
}

await serve(async () => {
  const inputSchema = request.in_cents ? schema.extend({ amount: z.number().transform((it) => it * 100) }) : schema;
  const plain = { refund: tool({ inputSchema, execute: request.stream ? streamingRefund : refund }) };
  const tools = guard(gate, plain, { conversation: request.thread, skip: request.skip, context });
  const messages = load() ? JSON.parse(load()) : [{ role: "user", content: request.said }];
  if (request.approve) {
    const { approvalId } = messages.at(-1).content.at(-1);
    messages.push({ role: "tool", content: [{ type: "tool-approval-response", approvalId, approved: true }] });
  }
  let waiting = await applyDecisions(tools, messages);
  if (waiting.length === 0) {
    const options = { model, tools, system: "A secret prompt.", messages, stopWhen: stepCountIs(9) };
    const result = await (request.stream ? streamText : generateText)(options);
    // Version 7 keeps the messages of all steps apart from the last response.
    messages.push(...((await result.responseMessages) ?? (await result.response).messages));
    waiting = await applyDecisions(tools, messages);
    if (waiting.length > 0) save(JSON.stringify(messages));
  }
  return waiting.length > 0 ? { waiting: waiting.map(({ id }) => id) } : { told };
});
