/**
 * The Vercel AI SDK. A call that waits for a person ends the run with a `tool-approval-request`.
 *
 * Keep the messages. To resume, pass them to `applyDecisions`, and then to `generateText` or `streamText`.
 */

import { asSchema, type ModelMessage, type Tool, type ToolCallPart, type ToolResultPart, type ToolSet } from "ai";
import { type Arguments, type Call, isEdited, isObject, isRefused } from "./calls.js";
import type { Client } from "./client.js";
import { type ContextOption, contextOf, conversationOf } from "./conversation.js";
import { AskFirstError, Pending, Refused } from "./errors.js";
import { sortedJson, textOf } from "./json.js";
import { editNotice, keyOf, resultOf, runOnce } from "./once.js";

export interface Options {
  /** The chat's id. The SDK has none of its own. */
  conversation: string;
  context?: ContextOption;
  /** Names of tools to leave unguarded. */
  skip?: readonly string[];
}

type Output = ToolResultPart["output"];
type Submit = (input: unknown, at: { toolCallId: string; messages: ModelMessage[] }) => Promise<Call>;

const submitters = new WeakMap<object, Submit>();

/** A copy of `tools` in which each runs only under the gate's claim. */
export function guard<Tools extends ToolSet>(gate: Client, tools: Tools, options: Options): Tools {
  // A function or a promise would be the same id for every chat.
  if (!options?.conversation || !["string", "number"].includes(typeof options.conversation)) {
    throw new TypeError("give the chat's id as `conversation`");
  }
  const each = Object.entries(tools).map(([name, tool]) => [
    name,
    options.skip?.includes(name) ? tool : guardOne(gate, name, tool, options),
  ]);
  return Object.fromEntries(each);
}

/**
 * Gives the calls that still wait. If there are none, it has added the gate's answers to `messages`, and the run can
 * go on. Requests of unguarded tools are left for you to answer, in the same last message.
 */
export async function applyDecisions(tools: ToolSet, messages: ModelMessage[]): Promise<Call[]> {
  const asked: { approvalId: string; call: Call }[] = [];
  for (const { part, approvalId, isAnswered } of openCalls(messages).values()) {
    const submit = submitters.get(tools[part.toolName]?.execute ?? {});
    if (!submit || !approvalId || isAnswered) continue;
    asked.push({ approvalId, call: await submit(part.input, { toolCallId: part.toolCallId, messages }) });
  }
  // The SDK goes on only when every call of a step has its answer.
  const waiting = asked.map(({ call }) => call).filter((call) => call.status === "pending");
  if (waiting.length > 0 || asked.length === 0) return waiting;
  const answers = asked.map(({ approvalId, call }) => ({
    type: "tool-approval-response" as const,
    approvalId,
    ...(isRefused(call) ? { approved: false, reason: new Refused(call).message } : { approved: true }),
  }));
  const last = messages.at(-1);
  if (last?.role === "tool") last.content.push(...answers);
  else messages.push({ role: "tool", content: answers });
  return [];
}

function guardOne(gate: Client, name: string, tool: Tool, { conversation, context }: Options): Tool {
  const { execute } = tool;
  if (!execute)
    throw new TypeError(`${name} does not run in this process, so it cannot be guarded: list it in \`skip\``);
  if (tool.needsApproval) {
    throw new TypeError(`${name} has its own \`needsApproval\`: move that condition into the gate's policy`);
  }
  const notices = new Map<string, string>();

  const submit: Submit = async (input, { toolCallId, messages }) => {
    if (!isObject(input)) throw new TypeError(`the input of ${name} must be an object`);
    return gate.submit(name, input, {
      idempotencyKey: await keyOf("ai", conversation, toolCallId, uses(messages, toolCallId), name, input),
      conversation: await conversationOf(conversation),
      context: await contextOf(context, messages),
    });
  };

  const guarded: Tool = {
    ...tool,
    async needsApproval(input, at) {
      const call = await submit(input, at);
      if (!openCalls(at.messages).get(at.toolCallId)?.isAnswered) return call.status === "pending";
      // The SDK checks an approval by asking again, and cannot pause then. Failing leaves the saved messages good.
      if (call.status === "pending") throw new Pending(call);
      return true;
    },
    async execute(input, at) {
      const run = async (claimed: Call) =>
        lastOf(execute.call(tool, isEdited(claimed) ? await validated(tool, claimed.arguments) : input, at));
      const ended = await runOnce(gate, await submit(input, at), run, { signal: at.abortSignal });
      if (ended.call.status === "pending") {
        // The claim has reopened it, and the SDK cannot pause now. Nobody should approve what nothing will pick up.
        await gate.withdraw(ended.call.id);
        throw new AskFirstError(`${name} did not run: it needs a new approval. Make the call again to ask for one.`);
      }
      if (isEdited(ended.call)) notices.set(at.toolCallId, editNotice(ended.call));
      else notices.delete(at.toolCallId);
      return resultOf(ended);
    },
    // The notice is for the model alone, so that the output keeps its type.
    async toModelOutput(result) {
      const output = (await tool.toModelOutput?.(result)) ?? plainOutput(result.output);
      const notice = notices.get(result.toolCallId);
      return notice ? withNotice(notice, output) : output;
    },
  };
  submitters.set(guarded.execute ?? {}, submit);
  return guarded;
}

function partsOf(messages: ModelMessage[]) {
  return messages.flatMap((message) => (typeof message.content === "string" ? [] : [...message.content]));
}

/** The model's calls that have no result yet, by id. */
function openCalls(messages: ModelMessage[]) {
  const open = new Map<string, { part: ToolCallPart; approvalId?: string; isAnswered?: boolean }>();
  for (const part of partsOf(messages)) {
    if (part.type === "tool-call") {
      open.set(part.toolCallId, { part });
    } else if (part.type === "tool-result") {
      open.delete(part.toolCallId);
    } else if (part.type === "tool-approval-request") {
      const call = open.get(part.toolCallId);
      if (call) call.approvalId = part.approvalId;
    } else if (part.type === "tool-approval-response") {
      const call = [...open.values()].find(({ approvalId }) => approvalId === part.approvalId);
      if (call) call.isAnswered = true;
    }
  }
  return open;
}

/** How often the model has used this id before, as some do in every response. */
function uses(messages: ModelMessage[], id: string): number {
  return partsOf(messages).filter((part) => part.type === "tool-result" && part.toolCallId === id).length;
}

/** The gate was shown the schema's output, so a transform must not be applied to an edit of that once more. */
async function validated(tool: Tool, edited: Arguments): Promise<unknown> {
  const checked = (await asSchema(tool.inputSchema).validate?.(edited)) ?? { success: true, value: edited };
  if (!checked.success) throw checked.error;
  const value = checked.value as Arguments;
  const changed = Object.keys(edited).filter((name) => sortedJson(value[name]) !== sortedJson(edited[name]));
  if (changed.length > 0) throw new TypeError(`the tool's schema would change the approver's edit of ${changed}`);
  return value;
}

/** A tool that streams must end while its lease is held. */
async function lastOf(output: unknown): Promise<unknown> {
  if (!isObject(output) || !(Symbol.asyncIterator in output)) return output;
  let last: unknown;
  for await (last of output as AsyncIterable<unknown>);
  return last;
}

function plainOutput(value: unknown): Output {
  return (typeof value === "string" ? { type: "text", value } : { type: "json", value: value ?? null }) as Output;
}

function withNotice(notice: string, output: Output): Output {
  if (output.type === "execution-denied") return output;
  if (output.type === "content") return { ...output, value: [{ type: "text", text: notice }, ...output.value] };
  const type = output.type.startsWith("error") ? "error-text" : "text";
  return { ...output, type, value: `${notice}\n${textOf(output.value)}` };
}
