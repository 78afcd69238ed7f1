"""The config files, the rules that they declare, and path patterns. Start at `governing`."""
