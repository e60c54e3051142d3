// An agent of the OpenAI Agents SDK. Run it, answer the call with `askfirst inbox`, and run it again.
// The model is scripted, unless MODEL names a real one.

import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { Agent, RunState, run, setTracingDisabled } from "@openai/agents";
import { assistantMessage, functionCall, modelResponder, ScriptedModel } from "@openai/agents/testing";
import { Client } from "askfirst";
import { applyDecisions, guard, keepMessages } from "askfirst/openai-agents";
import { z } from "zod";

const SAVED = "run-state.json";
setTracingDisabled(true);

const script = modelResponder(({ request }) => {
  const last = request.input.at(-1);
  if (typeof last === "object" && last.type === "function_call_result") {
    return [assistantMessage((last.output as { text: string }).text)];
  }
  return [functionCall("issue_refund", { order: "A-17", amount: 250 }, { callId: "call_1" })];
});

const issueRefund = guard(
  new Client(),
  {
    name: "issue_refund",
    description: "Refund part of an order.",
    parameters: z.object({ order: z.string(), amount: z.number() }),
    async execute({ order, amount }) {
      console.log(`Paying back ${amount} on ${order}`);
      return `Refunded ${amount}.`;
    },
  },
  { conversation: "chat-1", context: (messages) => ({ customer: "Ada Lovelace", messages }) },
);

const model = process.env.MODEL ?? new ScriptedModel([script, script]);
const agent = new Agent({ name: "support", model, tools: [issueRefund] });
agent.on("agent_start", keepMessages);

const state = existsSync(SAVED) ? await RunState.fromString(agent, readFileSync(SAVED, "utf8")) : undefined;
if (state) await applyDecisions(state);
const result = await run(agent, state ?? "Refund 250 on order A-17.");

if (result.interruptions.length > 0) {
  writeFileSync(SAVED, result.state.toString());
  for (const call of await applyDecisions(result.state)) console.log(`Waiting for ${call.id}`);
} else {
  rmSync(SAVED, { force: true });
  console.log(result.finalOutput);
}
