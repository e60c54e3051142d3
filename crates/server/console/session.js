// Keeps the page true to who is signed in, and with what rights.

import { coalesce, get, post } from "./lib/api.js";
import { on, tellTabs } from "./lib/live.js";
import { me } from "./lib/me.js";
import { toast } from "./lib/widgets.js";

const EARLIER = "signed-in-before";

/** The holder of the link in the address, or else of the cookie; null for nobody. */
export async function identify() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  // Anyone can write a link, so its words are marked as not ours.
  if (fragment.has("sign-in-error")) throw new Error(`Signing in failed: “${fragment.get("sign-in-error")}”`);
  const known = () => get("/v1/me").catch((error) => (error.status === 401 ? null : Promise.reject(error)));
  if (!fragment.has("sign-in")) return known();
  return post("/auth/link", { token: fragment.get("sign-in") }).catch(
    async (error) => (await known()) ?? Promise.reject(error),
  );
}

export async function signOut() {
  await post("/auth/sign-out");
  sessionStorage.clear();
  tellTabs("people.signed_out");
  location.assign("/");
}

/**
 * Starts afresh when the person is signed out or replaced, and calls `redraw` when their rights change.
 * @param {() => unknown} redraw
 */
export function followPerson(redraw) {
  const earlier = sessionStorage.getItem(EARLIER);
  if (earlier && earlier !== me.name) {
    sessionStorage.clear();
    toast(`You are now signed in as ${me.name}, no longer as ${earlier}.`, "warn");
  }
  sessionStorage.setItem(EARLIER, me.name);

  const check = coalesce(async () => {
    // Whatever else fails shows as the lost connection.
    const now = await get("/v1/me").catch(() => me);
    if (now.access === me.access && String(now.roles) === String(me.roles)) return;
    Object.assign(me, now);
    await redraw();
    toast("Your access or roles have changed.");
  });
  addEventListener("signed-out", () => location.reload(), { once: true });
  addEventListener("focus", check);
  on("people.", check);
  on("lost", check);
  tellTabs("people.signed_in");
}
