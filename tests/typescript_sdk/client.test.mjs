// The client and `guard`, against the gate that test_package.py has started.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { ApiError, Client, Failed, Pending, Refused, Unreachable } from "askfirst";

const gate = new Client({ retrySeconds: 0 });
const manager = new Client({ key: process.env.MANAGER_KEY });
const byOrder = ({ order }) => order;

async function thrown(kind, promise) {
  const error = await promise.then(
    () => assert.fail("nothing was thrown"),
    (error) => error,
  );
  assert.ok(error instanceof kind, error);
  return error;
}

function refunding(client, options) {
  const ran = [];
  const refund = async ({ order, amount }) => {
    ran.push(amount);
    if (order === "broken") throw new RangeError("the till is jammed");
    return { refunded: amount };
  };
  return [client.guard("refund", refund, options), ran];
}

async function parked(order) {
  while (true) {
    const found = (await manager.calls({ status: "pending" })).find((call) => call.arguments.order === order);
    if (found) return found;
    await sleep(20);
  }
}

/** A server that gives these `[status, body, headers]` in turn, for answers that today's gate cannot be made to give. */
async function scripted(t, answers, options) {
  const seen = [];
  const server = createServer((request, response) => {
    seen.push(request.url);
    const [status, body, headers] = answers.shift();
    response.writeHead(status, { Connection: "close", ...headers }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return [new Client({ url: `http://127.0.0.1:${server.address().port}`, ...options }), seen];
}

const CALL = { id: "c", revision: 1, status: "approved", tool: "refund", arguments: { order: "A" }, novelty: [1] };

test("a call goes from submission to report", async () => {
  const args = { order: "Ünï\u202e", amount: 250 };
  const options = { idempotencyKey: "k", snapshot: { step: 3 }, context: "why", conversation: "chat" };
  const call = await gate.submit("refund", args, options);
  assert.deepEqual([call.status, call.arguments, call.context, call.conversation], ["pending", args, "why", "chat"]);
  assert.equal((await gate.submit("refund", args, options)).id, call.id);
  assert.equal((await gate.get(call.id, { waitSeconds: 0.05 })).status, "pending");
  assert.equal((await thrown(ApiError, gate.claim(call.id))).type, "urn:askfirst:wrong-status");
  assert.equal((await thrown(ApiError, gate.approve(call))).status, 403);
  await thrown(DOMException, gate.get(call.id, { waitSeconds: Infinity, signal: AbortSignal.timeout(50) }));

  await manager.approve(call, { arguments: { order: "A", amount: 200 } });
  assert.equal((await gate.get(call.id, { waitSeconds: Infinity })).status, "approved");
  const claim = await gate.claim(call.id);
  assert.deepEqual([claim.arguments.amount, claim.snapshot], [200, { step: 3 }]);
  assert.equal((await gate.renew(claim)).status, "running");
  assert.deepEqual((await gate.report(claim, [1])).result, [1]);

  assert.equal((await manager.reject(await gate.submit("refund", args), "No.")).reason, "No.");
  assert.equal((await gate.withdraw((await gate.submit("refund", args)).id)).status, "withdrawn");
  assert.equal((await gate.submit("refund", args, { noApprover: true })).status, "denied");
  assert.equal((await thrown(ApiError, gate.get("../people"))).status, 404);
});

test("a function waits, and runs as edited", async () => {
  const [refund, ran] = refunding(gate, { conversation: (_, chat) => chat.id, context: (_, chat) => chat.customer });
  const result = refund({ order: "edited", amount: 250 }, { id: "chat 7", customer: "Ada" });
  const call = await parked("edited");
  assert.deepEqual([call.conversation, call.context, ran], ["chat 7", "Ada", []]);
  await manager.approve(call, { arguments: { order: "edited", amount: 200 } });
  assert.deepEqual(await result, { refunded: 200 });
  assert.deepEqual([(await gate.get(call.id)).result, ran], [{ refunded: 200 }, [200]]);
});

test("refusals carry their reason", async () => {
  const [refund, ran] = refunding(gate, { key: byOrder, waitSeconds: 0 });
  assert.match((await thrown(Refused, refund({ order: "huge", amount: 9000 }))).message, /Ask finance/);
  await manager.reject((await thrown(Pending, refund({ order: "B", amount: 250 }))).call, "It was delivered.");
  assert.equal((await thrown(Refused, refund({ amount: 250, order: "B" }))).call.reason, "It was delivered.");
  assert.equal((await thrown(ApiError, refund({ order: "B", amount: 5 }))).type, "urn:askfirst:key-reused");
  await thrown(TypeError, refund({ amount: 5 }));
  const [hasty] = refunding(gate, { waitSeconds: 0.05 });
  assert.equal((await thrown(Refused, hasty({ order: "C", amount: 250 }))).call.status, "withdrawn");
  assert.equal((await thrown(Refused, gate.guard("undeclared", () => ran.push(0))({}))).call.status, "denied");
  assert.deepEqual(ran, []);
});

test("an id may be promised, but not missing", async () => {
  const promised = async (_, id) => id;
  const [refund, ran] = refunding(gate, { key: promised, conversation: promised });
  for (const id of ["first", "second", "first"]) await refund({ order: "promised", amount: 1 }, id);
  const made = (await gate.calls()).filter((call) => call.arguments.order === "promised");
  assert.deepEqual(
    [made.map((call) => call.conversation), ran],
    [
      ["first", "second"],
      [1, 1],
    ],
  );
  for (const option of ["key", "conversation"]) {
    const [careless] = refunding(gate, { [option]: promised });
    for (const id of [undefined, "", NaN, {}]) await thrown(TypeError, careless({ order: "A", amount: 1 }, id));
  }
});

test("an edit does not send back a number that was rounded", async () => {
  const exact = new Client({
    fetch: (url, init) => fetch(url, { ...init, body: init.body.replace('"ID"', "9007199254740993") }),
  });
  const call = await exact.submit("refund", { account: "ID", amount: 250 });
  await thrown(RangeError, manager.approve(call, { arguments: { ...call.arguments, amount: 200 } }));
  assert.equal((await manager.approve(call)).status, "approved");
});

test("one key runs once however many race", async () => {
  const [refund, ran] = refunding(gate, { key: byOrder });
  const results = Array.from({ length: 6 }, () => refund({ order: "Ä", amount: 250 }));
  await manager.approve(await parked("Ä"));
  assert.deepEqual(await Promise.all(results), Array(6).fill({ refunded: 250 }));
  await thrown(RangeError, refund({ order: "broken", amount: 1 }));
  assert.match((await thrown(Failed, refund({ order: "broken", amount: 1 }))).message, /the till is jammed/);
  assert.deepEqual(ran, [250, 1]);
});

test("a running function renews its lease", async () => {
  const events = new EventTarget();
  const watched = new Client({
    async fetch(url, init) {
      const response = await fetch(url, init);
      if (url.pathname.endsWith("/lease")) events.dispatchEvent(new CustomEvent("lease", { detail: response.status }));
      return response;
    },
  });
  const slow = watched.guard("refund", async () => (await once(events, "lease"))[0].detail);
  assert.equal(await slow({ amount: 1 }), 200);
});

test("a lost answer makes no second call, and a lost report costs no result", async (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  let submissions = 0;
  const lossy = new Client({
    retrySeconds: 0.2,
    async fetch(url, init) {
      if (url.pathname.endsWith("/result")) throw new TypeError("fetch failed");
      const response = await fetch(url, init);
      if (url.pathname === "/v1/calls" && submissions++ === 0) throw new TypeError("fetch failed");
      return response;
    },
  });
  assert.deepEqual(await refunding(lossy)[0]({ order: "lossy", amount: 1 }), { refunded: 1 });
  assert.equal((await gate.calls()).filter((call) => call.arguments.order === "lossy").length, 1);
  assert.match(warn.mock.calls[0].arguments[0], /will show as unknown/);
});

test("what has no JSON form is refused as an argument, and named as a result", async () => {
  const [refund, ran] = refunding(gate);
  for (const amount of [NaN, 1n, new Date(NaN), new Map([[1, 2]]), () => 1])
    await thrown(TypeError, refund({ order: "A", amount }));
  await thrown(TypeError, refund("A"));
  assert.throws(() => gate.guard("refund", async function* () {}), /generator/);
  assert.deepEqual(ran, []);
  assert.equal(await gate.guard("refund", () => 1n)({ amount: 1 }), 1n);
  const stored = (await gate.calls({ status: "succeeded" })).at(-1);
  assert.match(stored.result, /could not be stored/);
});

test("settings are checked, and the key is never shown", () => {
  assert.throws(() => new Client({ url: "127.0.0.1:7275" }), /ASKFIRST_URL/);
  assert.throws(
    () => new Client({ key: "sec\nret" }),
    (error) => /ASKFIRST_KEY/.test(error) && !/ret\b/.test(error),
  );
  assert.ok(!inspect(gate, { showHidden: true, depth: 9 }).includes(process.env.ASKFIRST_KEY));
});

test("a list is followed past short and empty pages", async (t) => {
  const pages = [
    { data: [CALL], next: "a&b" },
    { data: [], next: "c" },
    { data: [CALL], next: null },
  ];
  const [client, seen] = await scripted(
    t,
    pages.map((page) => [200, page]),
  );
  assert.equal((await client.calls()).length, 2);
  assert.deepEqual(seen, ["/v1/calls", "/v1/calls?cursor=a%26b", "/v1/calls?cursor=c"]);
});

test("a 429 is sent again after Retry-After, if that is soon enough", async (t) => {
  const busy = (seconds) => [429, { detail: "slow down" }, seconds && { "Retry-After": seconds }];
  const [client, seen] = await scripted(t, [busy("1"), [200, CALL], busy("3600"), busy()]);
  const start = performance.now();
  await client.approve(CALL);
  assert.ok(performance.now() - start > 900);
  assert.equal((await thrown(ApiError, client.get("c"))).retryAfterSeconds, 3600);
  assert.equal((await thrown(ApiError, client.get("c"))).detail, "slow down");
  assert.equal(seen.length, 4);
});

for (const [name, kind, ...answers] of [
  ["a new status", Failed, [200, { ...CALL, status: "escalated", lease: "l", lease_seconds: 9 }]],
  ["a claim with no lease", ApiError, [200, CALL], [200, { ...CALL, status: "running" }]],
  ["another program's page", ApiError, [200, "hello"]],
  ["a redirect", ApiError, [307, "", { Location: "/elsewhere" }]],
  ["a gate that cannot work", Unreachable, [503, { detail: "the store is down" }]],
]) {
  test(`${name} runs nothing`, async (t) => {
    const [client] = await scripted(t, answers, { retrySeconds: 0 });
    const [refund, ran] = refunding(client);
    await thrown(kind, refund({ order: "A", amount: 1 }));
    assert.deepEqual(ran, []);
  });
}
