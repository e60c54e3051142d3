// The server's events. Browsers allow six connections to a host, so one tab holds the stream and tells the others.

const KINDS = [
  ...["call.pending", "call.updated", "call.decided", "call.expired"],
  ...["grants.changed", "policy.changed", "tools.changed", "tools.accepted", "people.changed", "ready", "reset"],
];
const RETRY = 3000;

const bus = new EventTarget();
const tabs = new BroadcastChannel("askfirst");
const deliver = (detail) => bus.dispatchEvent(new CustomEvent("event", { detail }));
tabs.onmessage = (message) => deliver(message.data);

function publish(event) {
  deliver(event);
  tabs.postMessage(event);
}

function listen() {
  const source = new EventSource("/v1/events");
  for (const type of KINDS) {
    source.addEventListener(type, (event) => publish({ ...JSON.parse(event.data || "{}"), type }));
  }
  source.onerror = () => {
    publish({ type: "lost" });
    if (source.readyState === EventSource.CLOSED) setTimeout(listen, RETRY);
  };
}

/** For what the server does not announce. @param {string} type */
export const tellTabs = (type) => tabs.postMessage({ type });

export function connect() {
  // Pages served by plain HTTP from another machine have no locks.
  if (navigator.locks) navigator.locks.request("askfirst-events", () => new Promise(listen));
  else listen();
}

/**
 * Hears events whose type starts with `prefix`, and those after which anything may have changed.
 * @param {string} prefix
 * @param {(event: {type: string, id?: string, tool?: string, status?: string}) => unknown} listener
 * @param {AbortSignal} [signal]
 */
export function on(prefix, listener, signal) {
  /** @param {Event} event */
  const hear = (event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    if (detail.type.startsWith(prefix) || detail.type === "ready" || detail.type === "reset") listener(detail);
  };
  bus.addEventListener("event", hear, { signal });
}

/**
 * Hears whatever may have changed one call.
 * @param {string} id
 * @param {() => unknown} listener
 * @param {AbortSignal} signal
 */
export const onCall = (id, listener, signal) =>
  on("call.", (event) => (!event.id || event.id === id) && listener(), signal);

/** For what changes with time alone, and so without an event. A failure shows as the lost connection. */
export function every(ms, work, signal) {
  const timer = setInterval(() => document.hidden || work()?.catch(() => {}), ms);
  signal?.addEventListener("abort", () => clearInterval(timer));
}
