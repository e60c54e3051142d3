// Requests to the server that served this page.

import { parse } from "./json.js";

/** A template tag that keeps each value within its own segment of a path. */
export const path = (parts, ...values) => String.raw({ raw: parts }, ...values.map(encodeURIComponent));

export function withQuery(url, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return given.length ? `${url}?${new URLSearchParams(given)}` : url;
}

/** Answers `{value, headers}`, or throws an error that has the `status` and the `problem` document. */
export async function request(method, url, { query, body, headers } = {}) {
  const type = body === undefined ? {} : { "Content-Type": "application/json" };
  const options = { method, headers: { ...type, ...headers }, body: JSON.stringify(body) };
  const response = await fetch(withQuery(url, query), options).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const text = await response.text();
  const value = response.headers.get("Content-Type")?.includes("json") ? parse(text) : null;
  if (response.ok) return { value, headers: response.headers };
  if (response.status === 401 && url.startsWith("/v1/")) dispatchEvent(new Event("signed-out"));
  const error = new Error(value?.detail ?? value?.title ?? `The server answered ${response.status}.`);
  throw Object.assign(error, { status: response.status, problem: value });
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
