(function_declaration name: (_) @name) @definition.function
(assignment_statement
  (variable_list . name: [(identifier) (dot_index_expression)] @name)
  (expression_list . value: (function_definition))) @definition.function
(field name: (identifier) @name value: (function_definition)) @definition.function

(function_declaration "local") @private
(variable_declaration "local" @lead (assignment_statement) @private)
