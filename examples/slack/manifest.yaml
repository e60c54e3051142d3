# Paste this at https://api.slack.com/apps, under "Create New App" and "From a manifest". See docs/reference/slack.md.
display_information:
  name: askfirst
  description: Asks before an AI agent's tool call runs
features:
  bot_user:
    display_name: askfirst
  app_home:
    messages_tab_enabled: true
    messages_tab_read_only_enabled: true
oauth_config:
  scopes:
    bot:
      - chat:write
settings:
  socket_mode_enabled: true
  interactivity:
    is_enabled: true
  org_deploy_enabled: false
  token_rotation_enabled: false
