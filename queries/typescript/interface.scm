(override_modifier) @hidden
