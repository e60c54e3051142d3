// Requests to the server that served this page.

import { Refusal } from "./errors.js";
import { parse } from "./json.js";
import { me } from "./me.js";

/** A template tag that keeps each value within its own segment of a path. */
export const path = (parts, ...values) => String.raw({ raw: parts }, ...values.map(encodeURIComponent));

export function withQuery(url, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return given.length ? `${url}?${new URLSearchParams(given)}` : url;
}

/**
 * Answers `{value, headers}`, or throws a `Refusal`. `raw` is a body that goes as it is.
 * @param {string} method
 * @param {string} url
 * @param {{query?: object, body?: unknown, raw?: string, headers?: Record<string, string>}} options
 */
export async function request(method, url, { query, body, raw = JSON.stringify(body), headers } = {}) {
  const sent = new Headers(headers);
  if (raw !== undefined && !sent.has("Content-Type")) sent.set("Content-Type", "application/json");
  // Another tab may have signed someone else in. The server then refuses, and does not act as them.
  if (me.name) sent.set("Askfirst-Person", encodeURIComponent(me.name));
  const unreachable = () => Promise.reject(new Refusal(0, null));
  const response = await fetch(withQuery(url, query), { method, headers: sent, body: raw }).catch(unreachable);
  const text = await response.text().catch(unreachable);
  const value = response.headers.get("Content-Type")?.includes("json") ? parse(text) : null;
  if (response.ok) return { value, headers: response.headers };
  if ((response.status === 401 && url.startsWith("/v1/")) || value?.signed_in) dispatchEvent(new Event("signed-out"));
  throw new Refusal(response.status, value);
}

export const get = async (url, query) => (await request("GET", url, { query })).value;
export const post = async (url, body) => (await request("POST", url, { body })).value;
export const put = async (url, body) => (await request("PUT", url, { body })).value;
export const remove = async (url) => (await request("DELETE", url)).value;

/** Every page of a list. */
export async function all(url, query) {
  const items = [];
  let cursor;
  do {
    const page = await get(url, { ...query, cursor });
    items.push(...page.data);
    cursor = page.next;
  } while (cursor);
  return items;
}

/** Between runs that follow one another, so that an open page never keeps a busy server busier. */
const REST = 50;

/** Runs `work` now, or once more after the run in progress, so that a burst of events costs two requests. */
export function coalesce(work) {
  /** @type {Promise<void> | null} */
  let running = null;
  let again = false;
  async function run() {
    try {
      do {
        again = false;
        await work();
        if (again) await new Promise((resume) => setTimeout(resume, REST));
      } while (again);
    } finally {
      running = null;
    }
  }
  return () => {
    again = true;
    return (running ??= run());
  };
}
