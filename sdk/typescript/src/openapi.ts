// Written by scripts/api_types.py from /v1/openapi.json. Do not edit.

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
  schemas: {
    /** @enum {string} */
    Answer: "approve" | "reject";
    Ballot: {
      /** @description Approve these in place of the call's own. If that changes the preview, the call stays pending to show it. */
      arguments?: Record<string, unknown> | null;
      decision: components["schemas"]["Answer"];
      grant?: components["schemas"]["GrantRequest"] | null;
      /** @description It is logged, and the agent is told. */
      reason?: string | null;
      /**
       * Format: int32
       * @description The revision that the person saw. An approval without one is for revision 1; a rejection, for any.
       */
      revision?: number | null;
      /** @description Approve although the preview failed. */
      waive_preview?: boolean;
    };
    /** @description One reason for a decision, and where in the policy it is written. */
    Because: {
      at: string;
      text: string;
    };
    /** @description Arguments laid out for reading, on lines of their own. It leaves out nothing of them. */
    Block: {
      /** @description The names of the card's arguments in whose place it may be shown. */
      arguments: string[];
      field: components["schemas"]["Field"];
      /** @description `diff`, whose lines start with `-` and `+` where they are removed and added; `sql`; or `command`. */
      kind: string;
    };
    /** @description A tool call, and what has become of it. Expect new fields and statuses. */
    Call: {
      agent?: string | null;
      approvers: components["schemas"]["Requirement"][];
      /** @description Exactly what will be, or was, sent. */
      arguments: Record<string, unknown>;
      because: components["schemas"]["Because"][];
      card: components["schemas"]["Card"];
      /** @enum {string|null} */
      category?: "read_only" | "undeclared" | "open_world" | "destructive" | "unknown" | null;
      context?: unknown;
      /** @description The host's id for its conversation, or the session's. */
      conversation?: string | null;
      created_at: string;
      decided_at?: string | null;
      /** @description `policy`, `rule:NAME`, `grant:ID`, `client` or `person:NAME`. */
      decider?: string | null;
      /**
       * @description The policy's word: `allow`, `ask` or `deny`.
       * @enum {string}
       */
      decision: "allow" | "ask" | "deny";
      /** @enum {string|null} */
      does?: "read" | "write" | "destroy" | "unknown" | null;
      /** @enum {string} */
      door: "mcp" | "hook" | "api" | "session";
      earlier?: components["schemas"]["EarlierRun"] | null;
      /** @description The JSON-RPC error that the server gave in place of a result. */
      error?: Record<string, unknown> | null;
      expires_at: string;
      finished_at?: string | null;
      /** @description What its conversation had read when it was made: `untrusted`, `private`, both or neither. */
      flow?: string[];
      /** @description The working folder of a coding agent, or of a stdio gate. */
      folder?: string | null;
      /** @description The coding agent or MCP client that made the call. */
      host?: string | null;
      id: string;
      job?: unknown;
      /** @description The joined machine that it came from. */
      machine?: string | null;
      /** @description What the agent sent, where an approver edited it. */
      original_arguments?: Record<string, unknown> | null;
      outside: boolean;
      /** @description Whom the agent acts for. */
      person: string;
      preview?: unknown;
      preview_error?: string | null;
      /** @description Why it was approved, rejected, denied or failed, or is pending again. */
      reason?: string | null;
      /** @description Whether trying again is declared safe. */
      repeatable?: boolean | null;
      /** @description The tool's result, or what the claimant reported. */
      result?: unknown;
      /** @description The labels that its result gives the conversation. */
      returns?: string[];
      /**
       * Format: int32
       * @description Raised by an edit or a changed preview. A vote names the revision that it saw.
       */
      revision: number;
      /**
       * @description Once approved it runs: `at_once`, `when_caller_returns` or `when_claimed`.
       * @enum {string}
       */
      runs: "at_once" | "when_caller_returns" | "when_claimed";
      server?: string | null;
      session?: string | null;
      /** @description The arguments that hold a value which first appeared in an untrusted result, and which the person never typed. */
      sources?: components["schemas"]["Source"][];
      /**
       * @description `pending`, `approved`, `running`, `succeeded`, `failed`, `unknown`, `released`, `rejected`, `expired`,
       *     `withdrawn` or `denied`.
       * @enum {string}
       */
      status:
        | "pending"
        | "approved"
        | "running"
        | "succeeded"
        | "failed"
        | "unknown"
        | "released"
        | "rejected"
        | "expired"
        | "withdrawn"
        | "denied";
      tool: string;
      /** @description Who has approved this revision. */
      votes: string[];
      /** @description Something is left out for this reader: a person's words, or a preview that is not for an agent. */
      withheld?: boolean;
      you?: components["schemas"]["ReaderRights"] | null;
    };
    Calls: {
      data: components["schemas"]["Call"][];
      next?: string | null;
      /**
       * Format: int64
       * @description With `status=pending` and no other filter, for those who see all calls: how many there are on all pages.
       */
      total?: number | null;
    };
    /** @description Plain text, never markup, with control, invisible and direction-changing characters as escapes. */
    Card: {
      /** @description Every argument, whole. */
      arguments: components["schemas"]["Field"][];
      /** @description Those of them that read better as a diff or as code, a second time. */
      blocks?: components["schemas"]["Block"][];
      body?: string | null;
      /** @description The verb for approving. */
      button: string;
      /** @description The coding agent or MCP client that made the call, by its own account. */
      client?: string | null;
      context?: components["schemas"]["Field"] | null;
      /** @description How an approver changed the arguments, likewise. */
      edit?: string | null;
      /** @description The scopes that a grant from this call may have: `exact`, `arguments`, `command`, `tool`. */
      grant_scopes: ("exact" | "arguments" | "command" | "tool")[];
      part?: components["schemas"]["Field"] | null;
      preview?: components["schemas"]["Field"] | null;
      /**
       * @description How the preview has changed since it was approved, as lines after `-` and `+`. A line after `~` names a masked
       *     field that has changed.
       */
      preview_change?: string | null;
      title: string;
      /** @description Which calls gave the conversation its labels, and which values came from an untrusted result. */
      trail?: string | null;
    };
    Claim: components["schemas"]["Call"] & {
      /** @description Send it to renew the lease, and with the result. */
      lease: string;
      /**
       * Format: int64
       * @description Unless the lease is renewed within this time, the call becomes `unknown`.
       */
      lease_seconds: number;
      snapshot?: unknown;
    };
    EarlierRun: {
      at: string;
      id: string;
      /** @enum {string} */
      status:
        | "pending"
        | "approved"
        | "running"
        | "succeeded"
        | "failed"
        | "unknown"
        | "released"
        | "rejected"
        | "expired"
        | "withdrawn"
        | "denied";
    };
    Field: {
      name: string;
      /** @description The same without masks, where there are any. */
      revealed?: string | null;
      /** @description With secret-looking values masked. */
      text: string;
    };
    /** @description How long to stop asking, and about what. With no more than `for`, it covers these exact arguments. */
    GrantRequest: {
      /** @description Only these arguments must be equal; the others are free. */
      arguments?: string[] | null;
      /** @description For a shell tool: every command that is not a read must fit this pattern. */
      command?: string | null;
      /** @description Such as `30m`, `8h` or `7d`; 90 days at most. */
      for: string;
      /** @description Any arguments. */
      whole_tool?: boolean;
    };
    NewCall: {
      /** @description An agent's key implies it. */
      agent?: string | null;
      /** @description These bytes are the ones judged, shown and sent. */
      arguments?: Record<string, unknown> | null;
      /** @description Shown on the card, such as the recent conversation. */
      context?: unknown;
      /** @description Your own id for the thread that the call belongs to, of 1 to 256 bytes. */
      conversation?: string | null;
      /** @description From a button, with no model. */
      direct?: boolean | null;
      /** @description Ids of what is being worked on, which a preview may use. */
      job?: Record<string, unknown> | null;
      /** @description Nobody can answer, so what would ask is denied. */
      no_approver?: boolean | null;
      /** @description Stored with the call, and given back to its claimant. */
      snapshot?: unknown;
      /** @description The turn has read a tool's result, a file or an image. True unless given. */
      tainted?: boolean | null;
      tool: string;
    };
    /** @description Why a request was refused (RFC 9457). */
    Problem: {
      /** @description The cause, in words. */
      detail: string;
      /** Format: int32 */
      status: number;
      title: string;
      /**
       * @description What a program may branch on. Expect new ones.
       * @enum {string}
       */
      type:
        | "urn:askfirst:bad-request"
        | "urn:askfirst:unauthorized"
        | "urn:askfirst:forbidden"
        | "urn:askfirst:not-found"
        | "urn:askfirst:method-not-allowed"
        | "urn:askfirst:too-slow"
        | "urn:askfirst:conflict"
        | "urn:askfirst:wrong-status"
        | "urn:askfirst:stale-revision"
        | "urn:askfirst:outdated-version"
        | "urn:askfirst:too-large"
        | "urn:askfirst:invalid"
        | "urn:askfirst:key-reused"
        | "urn:askfirst:too-many-pending"
        | "urn:askfirst:too-many-requests"
        | "urn:askfirst:internal"
        | "urn:askfirst:unavailable";
    };
    /** @description What one person may do with a call, by the rights that they have now. */
    ReaderRights: {
      /** @description They may reject it while it is pending, and settle it if its outcome is unknown. */
      may_answer: boolean;
      /** @description It is pending, and their approval would count. */
      may_approve: boolean;
      /** @description Why they may not approve a pending call, in words for them. */
      why_not?: string | null;
    };
    Renewal: {
      lease: string;
    };
    Report: {
      is_error?: boolean | null;
      lease: string;
      result?: unknown;
    };
    /** @description People who must agree. */
    Requirement: {
      /** Format: int32 */
      count: number;
      /** @description How many more votes it needs. */
      missing: number;
      not_requester: boolean;
      roles: string[];
    };
    /** @description Where an argument's value came from. It is evidence for a person, and its absence proves nothing. */
    Source: {
      argument: string;
      /** @description Absent for a preview, an attachment or a resource. */
      call_id?: string | null;
      tool: string;
    };
  };
  responses: never;
  parameters: never;
  requestBodies: never;
  headers: never;
  pathItems: never;
}
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
