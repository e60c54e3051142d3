/**
 * LangGraph.js and LangChain 1. A call that waits for a person interrupts the graph.
 *
 * Resume with `graph.invoke(null, config)`. A `Command({ resume })` works too, but its value decides nothing.
 */

import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { type Command, getConfig, interrupt, isCommand, isGraphBubbleUp } from "@langchain/langgraph";
// Types only, so that `step` works without this package.
import type { AgentMiddleware, Runtime, ToolCallRequest } from "langchain";
import { type Call, isEdited, isObject } from "./calls.js";
import type { Client } from "./client.js";
import { type ContextOption, contextOf, conversationOf } from "./conversation.js";
import { errorOf } from "./errors.js";
import { type GuardOptions, jobKey, wrapped } from "./functions.js";
import { textOf } from "./json.js";
import { type Ended, editNotice, keyOf, runOnce } from "./once.js";

export interface Options<Context> {
  context?: ContextOption<[runtime: Runtime<Context>]>;
  /** Names of tools to leave unguarded. */
  skip?: readonly string[];
}

/** The `value` of an interrupt. */
export interface Pause {
  /** The gate's id of the call. */
  askfirst: string;
  tool: string;
  arguments: Call["arguments"];
}

type Reply = ToolMessage | Command;
type Handler = (request: ToolCallRequest) => Reply | Promise<Reply>;

const ROLES: Record<string, string> = { human: "user", ai: "assistant" };

/**
 * `Client.guard` for a function that a node calls: it interrupts the graph where that would wait.
 *
 * Without `key`, equal arguments within one run of a node are one call, however often the node starts again.
 */
export function step<Args extends object, Rest extends unknown[], Result>(
  gate: Client,
  name: string,
  body: (args: Args, ...rest: Rest) => Result,
  { key, context }: NoInfer<Pick<GuardOptions<Args, Rest>, "key" | "context">> = {},
): (args: Args, ...rest: Rest) => Promise<Awaited<Result>> {
  return wrapped(body, async (run, args, ...rest) => {
    const { thread, task, signal } = place();
    const idempotencyKey = await (key
      ? jobKey(name, key(args, ...rest))
      : keyOf("langgraph", thread, task, name, args));
    const conversation = await conversationOf(thread);
    const call = await gate.submit(name, args, {
      idempotencyKey,
      conversation,
      context: await context?.(args, ...rest),
    });
    return pausing(await runOnce(gate, call, run, { signal }));
  });
}

/** Guards each tool of an agent, except those named in `skip`. List it last: what follows could alter a call. */
export function askFirstMiddleware<Context = unknown>(gate: Client, options: Options<Context> = {}): AgentMiddleware {
  async function wrapToolCall(request: ToolCallRequest, handler: Handler): Promise<Reply> {
    const { name, args, id = "" } = request.toolCall;
    if (options.skip?.includes(name)) return replyOf(request, handler);
    const { messages } = request.state;
    const history = messages.map(({ type, content }) => ({ role: ROLES[type], content }));
    const { thread, task, signal } = place();
    const submitted = await gate.submit(name, args, {
      // Models repeat call ids, and a forked checkpoint has new task ids.
      idempotencyKey: await keyOf("langchain", thread, (thread && originOf(messages, id)) || task, id, name, args),
      conversation: await conversationOf(thread),
      context: await contextOf(options.context, history, request.runtime as Runtime<Context>),
    });

    const run = (claimed: Call) =>
      replyOf({ ...request, toolCall: { ...request.toolCall, args: claimed.arguments } }, handler);
    const outcome = (reply: Reply) => {
      const message = messageOf(reply, id);
      return { result: message?.content, isError: message?.status === "error" };
    };
    const ended = pausing(await runOnce(gate, submitted, run, { outcome, signal }));
    const reply = ended.ran ? ended.value : storedReply(ended.call, id);
    const message = messageOf(reply, id);
    if (message && isEdited(ended.call) && (ended.ran || ended.call.status === "succeeded")) {
      const notice = editNotice(ended.call);
      const told = message.content;
      message.content = typeof told === "string" ? `${notice}\n${told}` : [{ type: "text", text: notice }, ...told];
      // A checkpoint is written from these.
      message.lc_kwargs.content = message.content;
    }
    return reply;
  }
  return { name: "AskFirst", wrapToolCall };
}

function pausing<T>(ended: Ended<T>): Ended<T> {
  const { call } = ended;
  while (call.status === "pending") {
    // This returns once for each earlier `Command({ resume })`, and then throws.
    interrupt({ askfirst: call.id, tool: call.tool, arguments: call.arguments } satisfies Pause);
  }
  return ended;
}

/** `task` names this run of this node, and stays the same when it is resumed or retried. */
function place() {
  const config = getConfig();
  const task = config?.executionInfo?.taskId ?? config?.configurable?.__pregel_task_id;
  if (!task) throw new Error("a step must be called from a node of a running graph");
  return { thread: config.configurable?.thread_id, task, signal: config.signal };
}

/** The id of the message that made the call. */
function originOf(messages: BaseMessage[], id: string): string | undefined {
  return messages.findLast((it) => AIMessage.isInstance(it) && it.tool_calls?.some((call) => call.id === id))?.id;
}

/** An agent tells its model of a tool's exception, but with a middleware it leaves that to the middleware. */
async function replyOf(request: ToolCallRequest, handler: Handler): Promise<Reply> {
  try {
    return await handler(request);
  } catch (error) {
    if (isGraphBubbleUp(error) || request.runtime.signal?.aborted) throw error;
    const { name, id = "" } = request.toolCall;
    return new ToolMessage({ content: String(error), name, tool_call_id: id, status: "error" });
  }
}

function storedReply(call: Call, id: string): ToolMessage {
  const about = { name: call.tool, tool_call_id: id };
  if (call.status !== "succeeded")
    return new ToolMessage({ ...about, content: errorOf(call).message, status: "error" });
  return new ToolMessage({ ...about, content: Array.isArray(call.result) ? call.result : textOf(call.result) });
}

/** The part of a tool's reply that the model reads. */
function messageOf(reply: Reply, id: string): ToolMessage | undefined {
  const found = isCommand(reply) ? [isObject(reply.update) && reply.update.messages].flat() : [reply];
  return found.filter((it) => ToolMessage.isInstance(it)).find((it) => it.tool_call_id === id);
}
