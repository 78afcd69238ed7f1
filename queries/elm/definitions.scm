(value_declaration
  (function_declaration_left . (lower_case_identifier) @name)) @definition.function
(type_declaration name: (_) @name) @definition.type
(type_alias_declaration name: (_) @name) @definition.type

(type_annotation) @lead
