(contract_declaration name: (_) @name) @definition.type
(interface_declaration name: (_) @name) @definition.type
(library_declaration name: (_) @name) @definition.type
(struct_declaration name: (_) @name) @definition.type
(function_definition name: (_) @name) @definition.function
(modifier_definition name: (_) @name) @definition.function

(function_definition
  (visibility) @_visibility (#any-of? @_visibility "private" "internal")) @private
