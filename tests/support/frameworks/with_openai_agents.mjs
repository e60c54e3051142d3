import { Agent, RunState, run, setTracingDisabled } from "@openai/agents";
import { assistantMessage, functionCall, modelResponder, ScriptedModel } from "@openai/agents/testing";
import { applyDecisions, guard, keepMessages } from "askfirst/openai-agents";
import { z } from "zod";
import { context, gate, load, nextCalls, refund, request, save, schema, serve } from "./worker.mjs";

setTracingDisabled(true);
let told = [];

function respond({ request: { input } }) {
  told = input.filter(({ type }) => type === "function_call_result").map(({ output }) => output.text);
  const calls = nextCalls(told.length).map(({ id, name, args }) => functionCall(name, args, { callId: id }));
  return calls.length > 0 ? calls : [assistantMessage("done")];
}

const structured = request.structured && {
  outputSchema: z.object({ said: z.string() }),
  execute: async (input) => ({ said: await refund(input) }),
  errorFunction: (_, error) => ({ said: error.message }),
};

await serve(async () => {
  const definition = {
    name: "refund",
    description: "Refunds an order.",
    parameters: schema,
    execute: refund,
    ...structured,
  };
  const tools = [guard(gate, definition, { conversation: (run) => run.context.thread, context })];
  const model = new ScriptedModel(Array(9).fill(modelResponder(respond)));
  const agent = new Agent({ name: "support", instructions: "A secret prompt.", model, tools });
  agent.on("agent_start", keepMessages);

  const state = load() && (await RunState.fromString(agent, String(load())));
  if (request.approve) for (const item of state.getInterruptions()) state.approve(item);
  else if (state) await applyDecisions(state);
  const result = await (state ? run(agent, state) : run(agent, request.said, { context: { thread: request.thread } }));
  if (result.interruptions.length === 0) return { told };
  save(result.state.toString());
  return { waiting: (await applyDecisions(result.state)).map(({ id }) => id) };
});
