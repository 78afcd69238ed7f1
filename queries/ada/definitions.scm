(subprogram_body
  [(procedure_specification name: (_) @name) (function_specification name: (_) @name)]
) @definition.function
(subprogram_declaration
  [(procedure_specification name: (_) @name) (function_specification name: (_) @name)]
) @definition.function
(full_type_declaration . (identifier) @name) @definition.type
(package_declaration name: (_) @name) @definition.scope
(package_body name: (_) @name) @definition.scope
