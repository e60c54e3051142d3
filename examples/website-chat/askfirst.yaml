models:
  local:
    provider: openai
    url: "${MODEL_URL:-http://127.0.0.1:11434/v1}"
    model: "${MODEL:-llama3.2}"

tools:
  opening_hours:
    description: When the shop is open.
    does: read
  issue_refund:
    description: Refund an order.
    parameters: {type: object, properties: {order: {type: string}}, required: [order]}
    does: write

tool_policy_defaults:
  require_approval: [issue_refund]

agents:
  greeter:
    model: local
    instructions: You answer visitors of a shop's website. If a call is refused, ask them to write to the shop.
    no_approver: true # A visitor cannot approve, so what would ask is refused.
    limits: {steps: 8, time: 2m}

tests:
  - {agent: greeter, tool: opening_hours, expect: allow}
  - {agent: greeter, tool: issue_refund, arguments: {order: "7"}, expect: deny}
