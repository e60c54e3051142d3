// A workflow with no model: one node makes each scripted call in turn.

import { Annotation, Command, START, StateGraph } from "@langchain/langgraph";
import { Refused } from "askfirst";
import { step } from "askfirst/langgraph";
import { config, FileSaver } from "./checkpoints.mjs";
import { gate, refund, request, serve } from "./worker.mjs";

const guarded = step(gate, "refund", refund, { context: ({ order }) => ({ customer: request.context, order }) });

async function refunds() {
  const told = [];
  for (const { args } of request.script[0]) {
    try {
      told.push(await guarded(args));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      told.push(error.message);
    }
  }
  return { told };
}

await serve(async () => {
  const graph = new StateGraph(Annotation.Root({ told: Annotation }))
    .addNode("refunds", refunds)
    .addEdge(START, "refunds")
    .compile({ checkpointer: new FileSaver() });
  const resume = request.approve ? new Command({ resume: "approve" }) : null;
  const result = await graph.invoke((await graph.getState(config)).tasks.length > 0 ? resume : { told: [] }, config);
  return result.__interrupt__ ? { waiting: result.__interrupt__.map(({ value }) => value.askfirst) } : result;
});
