servers:
  shop: {url: "${SHOP_URL}", trust: true, returns: [untrusted]}
tools:
  refund: {does: destroy}
  note: {does: write}
tool_policy_defaults: {destructive: ask, leaking: ask}
rules:
  - {name: small, tool: refund, when: args.cents < 10, then: approve, max: {count: 1, per: 36500d}}
  - {name: large, tool: refund, when: args.cents > 1000, then: ask, approvers: {roles: [manager], count: 2}}
  - {name: huge, tool: refund, when: args.cents > 100000, then: deny}
  - {name: removal, tool: shell, then: ask}
agents:
  support: {model: scripted, memory: true}
models:
  scripted: {provider: openai, url: "${MODEL_URL}", model: scripted}
webhooks:
  - {url: "${WEBHOOK_URL}", events: [call.expired]}
  - {url: "${WEBHOOK_URL}/reminded", remind: 1h}
approvals: {hold: 0s, expires: 36500d, notify: false}
