# One tool carries every statement. Reads run, changes wait for a person, and some tables and verbs are out of bounds.
servers:
  db:
    command: my-postgres-server        # any MCP server with a tool that takes SQL
    env: {DATABASE_URL: "${DATABASE_URL:-postgres://localhost/shop}"}
    behaviour:
      execute_sql: {sql: query, dialect: postgres, functions: {order_total: read}}

tool_policy_defaults: {destructive: ask, undeclared: ask}

rules:
  - name: payroll
    tool: execute_sql
    when: "'salaries' in sql.tables"
    then: deny
    reason: Statements must parse, and must not touch the salaries table.
  - name: dropping
    tool: execute_sql
    when: sql.verbs.exists(verb, verb in ['drop', 'truncate'])
    then: ask
    approvers: {roles: [dba]}

agents:
  analyst:                             # only ever reads
    tool_policy: {destructive: deny, undeclared: deny}

tests:
  - {tool: execute_sql, arguments: {query: SELECT order_total(id) FROM orders}, expect: allow}
  - {tool: execute_sql, arguments: {query: INSERT INTO notes VALUES ('x')}, expect: ask}
  - {tool: execute_sql, arguments: {query: DROP TABLE orders}, expect: ask, category: destructive}
  - {tool: execute_sql, arguments: {query: SELECT * FROM salaries}, expect: deny}
  - {tool: execute_sql, agent: analyst, arguments: {query: SELECT count(*) FROM orders}, expect: allow}
  - tool: execute_sql
    agent: analyst
    arguments: {query: WITH gone AS (DELETE FROM orders RETURNING *) SELECT * FROM gone}
    expect: deny
