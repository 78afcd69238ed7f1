(function_definition name: (_) @hidden (override_specifier))
