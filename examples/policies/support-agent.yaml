# Small refunds are approved in code, others by a person, and large ones by two managers.
tools:
  get_order:
    description: Look up an order.
    parameters: {type: object, properties: {order_id: {type: string}}, required: [order_id]}
    http: {method: GET, url: "https://shop.example.com/orders/{order_id}"}
    does: read
    outside: false
  issue_refund:
    description: Refund part of an order.
    parameters:
      type: object
      properties: {order_id: {type: string}, amount: {type: number, exclusiveMinimum: 0}}
      required: [order_id, amount]
    http: {method: POST, url: "https://shop.example.com/orders/{order_id}/refunds"}
    does: write
    confirm: {preview: get_order, template: refund, button: Refund}
  delete_customer:
    description: Erase a customer and their history.
    does: destroy

tool_policy_defaults: {destructive: deny, open_world: ask, undeclared: ask}

agents:
  support:
    roles: [associate, manager]
    rules:
      - {name: small refunds, tool: issue_refund, when: args.amount <= 100, then: approve, max: {count: 20, per: 1h}}
      - name: large refunds
        tool: issue_refund
        when: args.amount > 1000
        then: ask
        approvers: {roles: [manager], count: 2}
  widget:                              # a visitor on the website, with nobody to ask
    no_approver: true

templates:
  refund: {title: "Refund {{ args.amount }}", body: "Order {{ args.order_id }}, total {{ preview.total }}"}

tests:
  - {tool: get_order, agent: widget, expect: allow}
  - {tool: issue_refund, agent: widget, arguments: {amount: 5}, expect: deny}
  - {tool: issue_refund, agent: support, roles: [associate], arguments: {amount: 100}, expect: allow}
  - {tool: issue_refund, agent: support, roles: [associate], arguments: {amount: 101}, expect: ask}
  - {tool: issue_refund, agent: support, roles: [associate], arguments: {amount: "5"}, expect: ask}
  - {tool: issue_refund, agent: support, roles: [courier], expect: hidden}
  - {tool: delete_customer, agent: support, roles: [manager], expect: deny}
