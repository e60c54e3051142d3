import { get, post, withQuery } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { failure, field, form, input } from "../lib/widgets.js";
import { brand } from "../shell.js";

export default async function signIn(error) {
  const ways = await get("/auth/ways").catch(() => ({}));
  const key = input({ type: "password", required: true, autocomplete: "current-password" });
  const submit = async () => {
    await post("/auth/key", { key: key.value.trim() });
    location.reload();
  };
  const provider = withQuery("/auth/oidc", { next: location.pathname + location.search });
  document.title = "Sign in · askfirst";
  return h(
    "main.sign-in",
    brand(),
    h(
      ".panel.stack",
      h("", h("h1", "Sign in"), h("p.muted", "See and answer what your agents ask.")),
      error && failure(error),
      ways.oidc && [h("a.button.primary", { href: provider }, "Sign in with your organisation"), h("p.or.muted", "or")],
      form(
        submit,
        field("Key", key),
        h("button.button", { class: ways.oidc ? "plain" : "primary" }, "Sign in with a key"),
      ),
    ),
    h(
      "p.muted",
      "No key? On the server, ",
      h("code", "askfirst people link"),
      " prints a link that signs the owner in.",
    ),
  );
}
