(function_definition (function_declaration name: (_) @name)) @definition.function
