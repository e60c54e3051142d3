// Rejecting many calls with one reason. The list stands still, so that only what was ticked is rejected.

import { get, path, post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { caller, count } from "../lib/format.js";
import { choice, dialog, field, toast } from "../lib/widgets.js";

const MOST = 500;

/** Offers the waiting calls that fit `query`. @param {{search: string, order: string}} query */
export async function rejectMany(query) {
  /** @type {{data: import("../lib/types.js").InboxRow[], next: string | null}} */
  const { data, next } = await get("/v1/inbox", { ...query, status: "pending", limit: MOST });
  let items = data
    .filter((call) => call.may_answer)
    .map((call) => {
      const box = h("input", { type: "checkbox" });
      const words = h("span", h("strong", call.title), " ", h("small.muted", caller(call)), h(".gist", call.gist));
      return { call, box, element: h("label.choice", box, words) };
    });
  if (!items.length) return toast("No call that you may answer is waiting here.");

  const list = h(
    ".many",
    items.map((it) => it.element),
  );
  const reason = h("textarea", { rows: 2, maxlength: 2500 });
  /** @param {{target: HTMLInputElement}} event */
  function tickAll({ target }) {
    for (const { box } of items) box.checked = target.checked;
  }

  async function submit() {
    const ticked = items.filter(({ box }) => box.checked);
    if (!ticked.length) throw new Error("Tick the calls to reject.");
    const refusals = [];
    for (const { call } of ticked) {
      try {
        await post(path`/v1/calls/${call.id}/decision`, {
          decision: "reject",
          revision: call.revision,
          reason: reason.value,
        });
        items = items.filter((it) => it.call !== call);
      } catch (error) {
        refusals.push(`${call.title} ${call.gist}: ${error.message}`);
      }
    }
    const done = `Rejected ${count(ticked.length - refusals.length, "call")}`;
    if (!refusals.length) return toast(`${done}.`);
    fill(
      list,
      items.map((it) => it.element),
    );
    throw new Error([`${done}, but not ${refusals.length}:`, ...refusals.slice(0, 10)].join("\n"));
  }

  dialog(
    { title: "Reject several calls", verb: "Reject those ticked", kind: "danger", submit, wide: true },
    h("", choice("checkbox", next ? "All of these; more are waiting" : "All of these", { onchange: tickAll }), list),
    field("Reason", reason, "Optional. Each agent is told."),
  );
}
