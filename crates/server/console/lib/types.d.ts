// For the type check alone.

import type { components } from "../../../../sdk/typescript/src/openapi.js";

export type Call = components["schemas"]["Call"];

export interface InboxRow {
  id: string;
  revision: number;
  status: Call["status"];
  title: string;
  gist: string;
  agent: string | null;
  person: string;
  may_answer: boolean;
}

export interface Memory {
  id: string;
  agent: string;
  text: string;
  created_at: string;
}

/** The element of a selector such as "textarea.mono". */
export type ElementOf<Selector extends string> = Selector extends `${infer Tag}.${string}`
  ? ElementOf<Tag>
  : Selector extends keyof HTMLElementTagNameMap
    ? HTMLElementTagNameMap[Selector]
    : HTMLElement;

declare global {
  interface JSON {
    // biome-ignore lint/suspicious/noExplicitAny: as the overload that it stands beside
    parse(text: string, reviver: (key: string, value: unknown, context: { source: string }) => unknown): any;
  }
}
