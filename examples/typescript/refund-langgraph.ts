// A LangGraph.js workflow whose tool step waits unwatched: no process stays up while a person decides.
// Run it, answer the call with `askfirst inbox`, and run it again, as a timer or a `call.decided` webhook would.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { Annotation, INTERRUPT, isInterrupted, MemorySaver, START, StateGraph } from "@langchain/langgraph";
import { Client, Refused } from "askfirst";
import { type Pause, step } from "askfirst/langgraph";

const SAVED = "checkpoints.bin";

const issueRefund = step(
  new Client(),
  "issue_refund",
  async ({ order, amount }: { order: string; amount: number }) => {
    console.log(`Paying back ${amount} on ${order}`);
    return `Refunded ${amount}.`;
  },
  { context: () => ({ customer: "Ada Lovelace" }) },
);

// A real program would use LangGraph's saver for SQLite or PostgreSQL.
const checkpointer = new MemorySaver();
const hasStarted = existsSync(SAVED);
if (hasStarted) Object.assign(checkpointer, deserialize(readFileSync(SAVED)));

const Return = Annotation.Root({ order: Annotation<string>, amount: Annotation<number>, outcome: Annotation<string> });
const graph = new StateGraph(Return)
  .addNode("assess", () => ({ amount: 250 }))
  .addNode("refund", async ({ order, amount }) => {
    try {
      return { outcome: await issueRefund({ order, amount }) };
    } catch (error) {
      // An interrupt is an exception too, and must pass.
      if (!(error instanceof Refused)) throw error;
      return { outcome: error.message };
    }
  })
  .addNode("notify", ({ order, outcome }) => {
    console.log(`To the customer of ${order}: ${outcome}`);
    return {};
  })
  .addEdge(START, "assess")
  .addEdge("assess", "refund")
  .addEdge("refund", "notify")
  .compile({ checkpointer });

const config = { configurable: { thread_id: "return-A-17" }, durability: "sync" } as const;
const result = await graph.invoke(hasStarted ? null : { order: "A-17" }, config);
writeFileSync(SAVED, serialize({ storage: checkpointer.storage, writes: checkpointer.writes }));
if (isInterrupted<Pause>(result)) {
  for (const pause of result[INTERRUPT]) console.log(`Waiting for ${pause.value?.askfirst}`);
}
