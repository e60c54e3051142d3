/**
 * The OpenAI Agents SDK. A call that waits for a person is one of the run's `interruptions`.
 *
 * Keep `result.state`. To resume, pass it to `applyDecisions`, and then to `run`.
 */

import {
  type Agent,
  defineToolInputGuardrail,
  type FunctionTool,
  ToolGuardrailFunctionOutputFactory as Guardrail,
  type RunContext,
  type RunState,
  type ToolInputParameters,
  type ToolOptions,
  type ToolOutputSchema,
  tool,
} from "@openai/agents";
import { type Call, isEdited, isObject, isRefused } from "./calls.js";
import type { Client } from "./client.js";
import { type ContextOption, contextOf, conversationOf, requiredId } from "./conversation.js";
import { errorOf, Pending, Refused } from "./errors.js";
import { parseOrNothing, textOf } from "./json.js";
import { editNotice, keyOf, runOnce } from "./once.js";

export interface Options<Context> {
  /** The conversation's id, or how to find it in a run's context. The SDK does not tell a tool of its session. */
  conversation: string | ((run: RunContext<Context>) => string | Promise<string>);
  /** The messages are those that `keepMessages` has seen. */
  context?: ContextOption<[run: RunContext<Context>]>;
}

/** Gives nothing if the model's arguments are no object. */
type Submit = (run: RunContext, callId: string, args: unknown) => Promise<Call | undefined>;

const NOT_JSON = "The tool did not run: its arguments must be a JSON object.";
const submitters = new WeakMap<object, Submit>();
const histories = new WeakMap<object, readonly unknown[]>();

/** Makes a tool as the SDK's `tool(definition)` does, which runs only under the gate's claim. */
export function guard<
  Parameters extends ToolInputParameters = undefined,
  Context = unknown,
  Output extends ToolOutputSchema | undefined = undefined,
>(
  gate: Client,
  definition: ToolOptions<Parameters, Context, Output>,
  options: Options<Context>,
): FunctionTool<Context, Parameters, unknown> {
  if (typeof definition.execute !== "function")
    throw new TypeError("give what you would give to `tool`, not its result");
  const name = definition.name ?? definition.execute.name;
  if (definition.needsApproval) {
    throw new TypeError(`${name} has its own \`needsApproval\`: move that condition into the gate's policy`);
  }
  // The SDK turns an exception into text for the model, which would be reported as a success.
  const returned = new WeakSet<object>();
  const body = definition.execute as (args: unknown, run: unknown, details?: { toolCall?: object }) => unknown;
  const execute: typeof body = async (args, run, details) => {
    const value = await body(args, run, details);
    returned.add(details?.toolCall ?? {});
    return value;
  };
  const made = tool({ ...definition, name, execute } as typeof definition);
  const submit = submitter(gate, made.name, options);

  const invoke: FunctionTool<Context>["invoke"] = async (run, text, details) => {
    if (!details?.toolCall) throw new TypeError(`${made.name} is guarded, so only a run can invoke it`);
    const toolCall = { ...details.toolCall };
    const submitted = await submit(run, toolCall.callId, parseOrNothing(text));
    if (!submitted) return NOT_JSON;
    const runClaimed = (claimed: Call) => {
      toolCall.arguments = JSON.stringify(claimed.arguments);
      return made.invoke(run, toolCall.arguments, { ...details, toolCall });
    };
    const outcome = (result: unknown) => ({ result, isError: !returned.has(toolCall) });
    const ended = await runOnce(gate, submitted, runClaimed, { outcome, signal: details.signal });
    const { call } = ended;
    // The SDK cannot pause from here. Failing the run leaves the saved state good for another try.
    if (call.status === "pending") throw new Pending(call);
    if (!ended.ran && call.status !== "succeeded") {
      const error = errorOf(call);
      if (!made.outputSchema) return error.message;
      // Only the tool's own function can put an error into its output's form.
      if (!made.errorFunction) throw error;
      return made.errorFunction(run, error, details);
    }
    const output = ended.ran ? ended.value : call.result;
    return isEdited(call) && !made.outputSchema ? withNotice(editNotice(call), output) : output;
  };
  submitters.set(invoke, submit);

  // As a guardrail's word, a refusal goes the way that the SDK has for a tool that did not run.
  const refusal = defineToolInputGuardrail<Context>({
    name: "askfirst",
    async run({ context, toolCall }) {
      const call = await submit(context, toolCall.callId, parseOrNothing(toolCall.arguments));
      return call && isRefused(call) ? Guardrail.rejectContent(new Refused(call).message) : Guardrail.allow();
    },
  });
  return {
    ...made,
    invoke,
    needsApproval: async (run, args, callId = "") => (await submit(run, callId, args))?.status === "pending",
    inputGuardrails: [...(made.inputGuardrails ?? []), refusal],
  };
}

/** Lets each interruption of a guarded tool go on if it has been decided, and gives the calls that still wait. */
// biome-ignore lint/suspicious/noExplicitAny: the SDK's own bound
export async function applyDecisions<Context, A extends Agent<any, any>>(state: RunState<Context, A>): Promise<Call[]> {
  histories.set(state._context, state.history);
  const waiting: Call[] = [];
  for (const item of state.getInterruptions()) {
    const { rawItem, agent } = item;
    if (rawItem.type !== "function_call") continue;
    const asked = agent.tools.find((it) => it.name === rawItem.name);
    const submit = asked?.type === "function" && submitters.get(asked.invoke);
    if (!submit) continue;
    const call = await submit(state._context, rawItem.callId, parseOrNothing(rawItem.arguments));
    if (!call || isRefused(call)) state.reject(item, { message: call ? new Refused(call).message : NOT_JSON });
    else if (call.status === "pending") waiting.push(call);
    else state.approve(item);
  }
  return waiting;
}

/** The SDK shows a tool no messages. For `context` to have them: `agent.on("agent_start", keepMessages)`. */
export function keepMessages(run: object, _agent: unknown, messages: readonly unknown[] = []): void {
  histories.set(run, messages);
}

function submitter<Context>(gate: Client, name: string, { conversation, context }: Options<Context>): Submit {
  return async (anyRun, callId, args) => {
    if (!isObject(args)) return undefined;
    const run = anyRun as RunContext<Context>;
    const given = typeof conversation === "function" ? conversation(run) : conversation;
    const thread = await requiredId(name, "conversation", given);
    return gate.submit(name, args, {
      idempotencyKey: await keyOf("openai-agents", thread, callId, name, args),
      conversation: await conversationOf(thread),
      context: await contextOf(context, histories.get(run) ?? [], run),
    });
  };
}

function withNotice(notice: string, output: unknown): unknown {
  const parts = [output].flat();
  const isPart = (it: unknown) =>
    isObject(it) && ["text", "image", "file"].some((type) => it.type === type && it[type]);
  if (parts.length > 0 && parts.every(isPart)) return [{ type: "text", text: notice }, ...parts];
  return `${notice}\n${textOf(output)}`;
}
