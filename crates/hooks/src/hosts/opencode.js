// Written by `askfirst setup`. It puts each tool call to askfirst, and stops the call unless the answer is empty.
import { execFile } from "node:child_process";

const COMMAND = [];

function judge(event) {
  return new Promise((resolve, reject) => {
    const [program, ...args] = COMMAND;
    const hook = execFile(program, args, (error, output) => {
      if (error) reject(new Error(`This call has NOT run: askfirst could not judge it: ${error.message}`));
      else resolve(output.trim());
    });
    // A hook that stops reading still answers, or fails.
    hook.stdin.on("error", () => {});
    hook.stdin.end(JSON.stringify(event));
  });
}

const roots = new Map();

// A subagent has a session of its own, and what it reads must count for the session that started it.
async function rootOf(client, id) {
  if (!client || !id) return id;
  if (!roots.has(id)) {
    const { data } = await client.session.get({ path: { id } });
    if (!data) throw new Error("This call has NOT run: askfirst could not find its session.");
    roots.set(id, data.parentID ? await rootOf(client, data.parentID) : id);
  }
  return roots.get(id);
}

export const AskFirst = async ({ client, directory }) => ({
  "tool.execute.before": async ({ tool, sessionID, callID }, { args }) => {
    const answer = await judge({
      hook_event_name: "PreToolUse",
      session_id: await rootOf(client, sessionID),
      tool_use_id: callID,
      cwd: directory,
      project_dir: directory,
      tool_name: tool,
      tool_input: args ?? {},
    });
    if (answer) throw new Error(JSON.parse(answer).hookSpecificOutput.permissionDecisionReason);
  },
});
