// Signs in, then puts up the frame and the page.

import { get, post } from "./lib/api.js";
import { fill } from "./lib/dom.js";
import { connect } from "./lib/live.js";
import { me } from "./lib/me.js";
import { start } from "./lib/router.js";
import { toast } from "./lib/widgets.js";
import { applyTheme, shell } from "./shell.js";

/** The holder of the link in the address, or else of the cookie; null for nobody. */
async function identify() {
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

applyTheme();
addEventListener("unhandledrejection", (event) => toast(event.reason.message, "bad"));
addEventListener("hashchange", () => location.hash.startsWith("#sign-in") && location.reload());

const app = document.getElementById("app");
const holder = await identify().catch((error) => error);
if (holder && !(holder instanceof Error)) {
  Object.assign(me, holder);
  addEventListener("signed-out", () => location.reload(), { once: true });
  fill(app, shell());
  connect();
  await start();
} else {
  const { default: signIn } = await import("./pages/sign-in.js");
  fill(app, await signIn(holder));
  app.querySelector("input").focus();
}
