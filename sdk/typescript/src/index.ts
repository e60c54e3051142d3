/** Puts functions behind an askfirst gate. The adapters are `askfirst/ai`, `/langgraph` and `/openai-agents`. */

export type { Arguments, Call, Claim, Decision, ProblemType, Status } from "./calls.js";
export { Client, type SubmitOptions, type WaitOptions } from "./client.js";
export type { Message } from "./conversation.js";
export { ApiError, AskFirstError, Failed, Pending, Refused, Unreachable } from "./errors.js";
export type { GuardOptions } from "./functions.js";
export type { ClientOptions } from "./http.js";
