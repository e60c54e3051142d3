# For `askfirst hook`: a coding agent reads, edits and builds freely, and asks before what cannot be undone.
tool_policy_defaults:
  destructive: ask
  unknown: ask          # scripts, and programs that nobody has described

host_tools:
  shell:
    shell: command
    commands:           # these run the project's own code, so only you can vouch for them
      "cargo test*": write
      "npm test*": write
      "./scripts/lint*": read

rules:
  - {name: pushes, tool: shell, command: "git push*", then: ask}
  - name: infrastructure
    tool: shell
    command: ["terraform destroy*", "kubectl delete*"]
    then: deny
    reason: Infrastructure is removed by a person. Say what should go, and why.
  - name: secrets
    tool: shell
    when: shell.paths.exists(path, path.endsWith('.env') || path.contains('.ssh/'))
    then: ask

tests:
  - {tool: shell, arguments: {command: git log --oneline | head -5}, expect: allow}
  - {tool: shell, arguments: {command: cargo test --workspace}, expect: allow}
  - {tool: edit_file, expect: allow}
  - {tool: shell, arguments: {command: cargo test && rm -r src}, expect: ask, category: destructive}
  - {tool: shell, arguments: {command: ./deploy.sh}, expect: ask, category: unknown}
  - {tool: shell, arguments: {command: git -C app push}, expect: ask}
  - {tool: shell, arguments: {command: cat .env}, expect: ask}
  - {tool: shell, arguments: {command: sh -c 'terraform destroy'}, expect: deny}
