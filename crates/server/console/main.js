// Signs in, then puts up the frame and the page.

import { fill } from "./lib/dom.js";
import { Refusal } from "./lib/errors.js";
import { guardClicks } from "./lib/guard.js";
import { connect } from "./lib/live.js";
import { me } from "./lib/me.js";
import { render, start } from "./lib/router.js";
import { toast } from "./lib/widgets.js";
import { followPerson, identify } from "./session.js";
import { applyTheme, shell } from "./shell.js";

applyTheme();
guardClicks();
addEventListener("unhandledrejection", (event) => {
  toast(event.reason.message, "bad");
  // Anything else is a fault of the page's own, which the browser should report too.
  if (event.reason instanceof Refusal) event.preventDefault();
});
addEventListener("hashchange", () => location.hash.startsWith("#sign-in") && location.reload());

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
const holder = await identify().catch((error) => error);
if (holder && !(holder instanceof Error)) {
  Object.assign(me, holder);
  const frame = shell();
  fill(app, frame.content);
  followPerson(() => {
    frame.redraw();
    return render({ focus: false });
  });
  connect();
  await start();
} else {
  const { default: signIn } = await import("./pages/sign-in.js");
  fill(app, await signIn(holder));
  app.querySelector("input")?.focus();
}
