// For the type check alone.

export type Call = any;
export type InboxRow = any;
export type Memory = any;

/** The element of a selector such as "textarea.mono". */
export type ElementOf<Selector extends string> = Selector extends `${infer Tag}.${string}`
  ? ElementOf<Tag>
  : Selector extends keyof HTMLElementTagNameMap
    ? HTMLElementTagNameMap[Selector]
    : HTMLElement;

declare global {
  interface JSON {
    parse(text: string, reviver: (key: string, value: unknown, context: { source: string }) => unknown): any;
  }
}
