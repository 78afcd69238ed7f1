"""What agents and editors ask beyond the commands, and `setup`, which is `init`.

`after_edit` and `turns` serve an agent's hooks, `confinement` the MCP server, and `editors` the
LSP server.
"""
