/** What the gate is told of the conversation that a call comes from. */

import { isObject } from "./calls.js";
import { sha256 } from "./json.js";

export interface Message {
  role: "user" | "assistant";
  content: string;
}

/** What the approver reads beside the call: `true` for the recent messages, or any JSON that you make of them. */
export type ContextOption<More extends unknown[] = []> = boolean | ((messages: Message[], ...more: More) => unknown);

const MOST = { messages: 6, characters: 500, idBytes: 256 };

/** What an option gave as an id. Without this check, a missing field or an object would make all jobs or threads one. */
export async function requiredId(tool: string, option: string, given: unknown): Promise<string | number> {
  const id = await given;
  if ((typeof id === "string" && id !== "") || (typeof id === "number" && Number.isFinite(id))) return id;
  throw new TypeError(`the \`${option}\` of ${tool} must give an id, as text or a number`);
}

/** A thread's id as the gate takes it. */
export async function conversationOf(thread: unknown): Promise<string | undefined> {
  const id = String(thread ?? "");
  return new TextEncoder().encode(id).length > MOST.idBytes ? sha256(id) : id || undefined;
}

/** `history` may hold anything. Only the words of the user and the assistant count: no prompt and no tool's result. */
export async function contextOf<More extends unknown[]>(
  option: ContextOption<More> | undefined,
  history: readonly unknown[],
  ...more: More
): Promise<unknown> {
  if (!option) return undefined;
  const messages = history.filter(isObject).flatMap(({ role, content }): Message[] => {
    const text = wordsOf(content).trim();
    return text && (role === "user" || role === "assistant") ? [{ role, content: text }] : [];
  });
  const recent = messages.slice(-MOST.messages).map(({ role, content }) => ({ role, content: clipped(content) }));
  if (option !== true) return option(recent, ...more);
  return recent.length > 0 ? recent : undefined;
}

function wordsOf(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === "string" ? content : "";
  const parts = content.filter(isObject).filter(({ type }) => /^(input_|output_)?text$/.test(String(type)));
  return parts.map(({ text }) => text).join("\n");
}

function clipped(text: string): string {
  // By code points, since half of a surrogate pair is not valid Unicode.
  const start = Array.from(text.slice(0, 2 * MOST.characters))
    .slice(0, MOST.characters)
    .join("");
  return start.length < text.length ? `${start}…` : text;
}
