# The policy of the Python examples. docs/reference/python.md says how to run them.
tools:
  issue_refund:
    description: Refund part of an order.
    does: write

agents:
  support:
    tool_policy: {require_approval: [issue_refund]}
    rules:
      - {name: small refunds, tool: issue_refund, when: args.amount <= 100, then: approve}
      - {name: huge refunds, tool: issue_refund, when: args.amount > 5000, then: deny, reason: Finance handles these.}

tests:
  - {agent: support, tool: issue_refund, arguments: {order: A-17, amount: 250}, expect: ask}
  - {agent: support, tool: issue_refund, arguments: {order: A-17, amount: 9000}, expect: deny}
