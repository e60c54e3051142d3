// A tool as a button, with a form made from its schema.

import { h } from "../lib/dom.js";
import { parse, parseNamed, pretty, same } from "../lib/json.js";
import { button, dialog, field, input, select } from "../lib/widgets.js";

/** @typedef {Record<string, any>} Schema */
/** `read` gives the value of a `box` that is not empty. @typedef {{box: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement, read: (text: string) => unknown, hint?: string}} Control */

const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;
const DEEPEST = 8;

/**
 * Without what generators wrap around a plain type: a reference, or "this or null".
 * @param {Schema} schema @param {Schema} root @returns {Schema}
 */
function unwrapped(schema, root, depth = 0) {
  const { $ref, anyOf, oneOf, allOf, ...own } = Object(schema);
  const referred = $ref
    ?.split("/")
    .slice(1)
    .reduce((/** @type {any} */ it, /** @type {string} */ key) => it?.[key], root);
  /** @type {Schema[]} */
  const options = (referred ? [referred] : (anyOf ?? oneOf ?? allOf ?? [])).filter(
    (/** @type {Schema} */ it) => it.type !== "null",
  );
  if (options.length === 1 && depth < DEEPEST) return unwrapped({ ...options[0], ...own }, root, depth + 1);
  if (options.length && options.every((it) => "const" in Object(it)))
    return { ...own, enum: options.map((it) => it.const) };
  const types = [own.type ?? options.map((it) => it.type)].flat().filter((type) => type !== "null");
  // Text is what a person types, so where it is allowed it is meant.
  const takesText = types.includes("string") || (!types.length && !own.properties);
  return { ...own, type: takesText ? "string" : types.length === 1 ? types[0] : undefined };
}

/** @param {unknown} value */
const wordFor = (value) =>
  typeof value === "boolean" ? (value ? "Yes" : "No") : typeof value === "string" ? value : pretty(value);

/** @param {string} name @param {Schema} schema @param {Schema} root @returns {Control} */
function control(name, schema, root) {
  /** @type {unknown[] | undefined} */
  const choices =
    schema.enum ?? ("const" in schema ? [schema.const] : schema.type === "boolean" ? [true, false] : undefined);
  if (choices) {
    const box = select([["", "Choose…"], ...choices.map((it) => [JSON.stringify(it), wordFor(it)])]);
    if (choices.some((it) => same(it, schema.default))) box.value = JSON.stringify(schema.default);
    return { box, read: parse };
  }
  const placeholder = schema.default == null ? null : wordFor(schema.default);
  if (schema.type === "string") return { box: input({ placeholder }), read: String };
  if (schema.type === "number" || schema.type === "integer") {
    /** @param {string} text */
    const read = (text) => {
      if (!NUMBER.test(text.trim())) throw new Error(`${name} must be a number, such as 12.`);
      return parse(text);
    };
    return { box: input({ placeholder, inputmode: "decimal" }), read };
  }
  const box = h("textarea.mono", { rows: 3, placeholder });
  if (schema.type === "array" && schema.items && unwrapped(schema.items, root).type === "string")
    return { box, read: (text) => text.split("\n").filter(Boolean), hint: "One on each line." };
  return { box, read: (text) => parseNamed(text, name), hint: "As JSON." };
}

/**
 * A tool without parameters is called at once; any other asks for them first.
 * @param {{name: string, description?: string, input_schema?: Schema}} tool
 * @param {(event: object) => Promise<unknown>} send
 */
export function directButton(tool, send) {
  const root = tool.input_schema ?? {};
  /** @param {object} values */
  const call = (values) => send({ type: "user.direct_call", name: tool.name, arguments: values });
  function press() {
    const parameters = Object.entries(root.properties ?? {}).map(([name, given]) => {
      const schema = unwrapped(given, root);
      return { name, about: schema.description, ...control(name, schema, root) };
    });
    if (!parameters.length) return call({});
    const fields = parameters.map(({ name, about, box, hint }) => {
      box.required = root.required?.includes(name);
      return field([name, !box.required && h("span.place", " optional")], box, [about, hint].filter(Boolean).join(" "));
    });
    const submit = () =>
      call(
        Object.fromEntries(
          parameters.filter(({ box }) => box.value).map(({ name, box, read }) => [name, read(box.value)]),
        ),
      );
    dialog({ title: tool.name, verb: "Call", submit }, tool.description && h("p.muted", tool.description), fields);
  }
  return button(tool.name, press, "small", { title: tool.description });
}
