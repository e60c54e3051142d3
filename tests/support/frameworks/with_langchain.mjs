import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { Command } from "@langchain/langgraph";
import { askFirstMiddleware } from "askfirst/langgraph";
import { AIMessage, createAgent, ToolMessage, tool } from "langchain";
import { config, FileSaver } from "./checkpoints.mjs";
import { context, gate, nextCalls, refund, request, schema, serve } from "./worker.mjs";

const resultsIn = (messages) => messages.filter(({ type }) => type === "tool").map(({ text }) => text);

class Scripted extends BaseChatModel {
  _llmType() {
    return "scripted";
  }

  bindTools() {
    return this;
  }

  async _generate(messages) {
    const message = new AIMessage({ content: "", tool_calls: nextCalls(resultsIn(messages).length) });
    return { generations: [{ text: "", message }] };
  }
}

async function commandingRefund(input, { toolCallId }) {
  return new Command({
    update: { messages: [new ToolMessage({ content: await refund(input), tool_call_id: toolCallId })] },
  });
}

await serve(async () => {
  const agent = createAgent({
    model: new Scripted({}),
    systemPrompt: "A secret prompt.",
    tools: [tool(request.structured ? commandingRefund : refund, { name: "refund", schema })],
    middleware: [askFirstMiddleware(gate, { skip: request.skip, context })],
    checkpointer: new FileSaver(),
  });
  const { values } = await agent.graph.getState(config);
  const resume = request.approve ? new Command({ resume: "approve" }) : null;
  const result = await agent.invoke(values.messages ? resume : { messages: [["user", request.said]] }, config);
  if (result.__interrupt__) return { waiting: result.__interrupt__.map(({ value }) => value.askfirst) };
  // As the next turn would read them.
  return { told: resultsIn((await agent.graph.getState(config)).values.messages) };
});
