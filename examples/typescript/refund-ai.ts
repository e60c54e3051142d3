// An agent of the Vercel AI SDK. Run it, answer the call with `askfirst inbox`, and run it again.
// The model is scripted: put your provider's in its place.

import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { generateText, type ModelMessage, stepCountIs, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { Client } from "askfirst";
import { applyDecisions, guard } from "askfirst/ai";
import { z } from "zod";

const SAVED = "messages.json";

const model = new MockLanguageModelV3({
  async doGenerate({ prompt }) {
    const usage = {
      inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
      outputTokens: { total: 0, text: 0, reasoning: 0 },
    };
    const last = prompt.at(-1)?.content.at(-1);
    if (typeof last === "object" && last.type === "tool-result") {
      const text = last.output.type === "text" ? last.output.value : JSON.stringify(last.output);
      return { content: [{ type: "text", text }], finishReason: { unified: "stop", raw: "" }, usage, warnings: [] };
    }
    const input = JSON.stringify({ order: "A-17", amount: 250 });
    const call = { type: "tool-call", toolCallId: "call_1", toolName: "issue_refund", input } as const;
    return { content: [call], finishReason: { unified: "tool-calls", raw: "" }, usage, warnings: [] };
  },
});

const issueRefund = tool({
  description: "Refund part of an order.",
  inputSchema: z.object({ order: z.string(), amount: z.number() }),
  async execute({ order, amount }) {
    console.log(`Paying back ${amount} on ${order}`);
    return `Refunded ${amount}.`;
  },
});

const tools = guard(
  new Client(),
  { issue_refund: issueRefund },
  { conversation: "chat-1", context: (messages) => ({ customer: "Ada Lovelace", messages }) },
);

const messages: ModelMessage[] = existsSync(SAVED)
  ? JSON.parse(readFileSync(SAVED, "utf8"))
  : [{ role: "user", content: "Refund 250 on order A-17." }];

let waiting = await applyDecisions(tools, messages);
if (waiting.length === 0) {
  const result = await generateText({ model, tools, messages, stopWhen: stepCountIs(5) });
  messages.push(...result.response.messages); // In version 7: result.responseMessages
  writeFileSync(SAVED, JSON.stringify(messages));
  waiting = await applyDecisions(tools, messages);
  if (result.finishReason === "stop") {
    rmSync(SAVED);
    console.log(result.text);
  }
}
for (const call of waiting) console.log(`Waiting for ${call.id}`);
