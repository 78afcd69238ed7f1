(function_declaration name: (_) @name) @definition.function
(generator_function_declaration name: (_) @name) @definition.function
(class_declaration name: (_) @name) @definition.type
(method_definition name: (_) @name) @definition.function @public
(pair key: (_) @name value: [(arrow_function) (function_expression)]) @definition.function

; A variable is a definition at the top level, or where it holds a function or a class.
(variable_declarator
  name: (identifier) @name
  value: [(arrow_function) (function_expression) (generator_function)]) @definition.function
(variable_declarator name: (identifier) @name value: (class)) @definition.type
(program (_ (variable_declarator name: (identifier) @name) @definition.value))
(export_statement (_ (variable_declarator name: (identifier) @name) @definition.value @public))

(export_statement declaration: (_) @public)
(export_statement
  "default" @name
  value: [(arrow_function) (function_expression) (generator_function)]) @definition.function @public
(export_statement "default" @name value: (class)) @definition.type @public

(object (method_definition) @private)

["export" "default" "const" "let" "var" "declare" (decorator)] @lead

(function_signature name: (_) @name) @definition.function
(abstract_class_declaration name: (_) @name) @definition.type
(interface_declaration name: (_) @name) @definition.type
(type_alias_declaration name: (_) @name) @definition.type
(enum_declaration name: (_) @name) @definition.type
(internal_module name: (_) @name) @definition.scope
(module name: (_) @name) @definition.scope

(method_signature name: (_) @name) @definition.function @public
(abstract_method_signature name: (_) @name) @definition.function @public
(public_field_definition name: (_) @name value: (arrow_function)) @definition.function @public
(public_field_definition name: (_) @name) @definition.value @public
(property_signature name: (_) @name) @definition.value @public
(enum_assignment name: (_) @name) @definition.value @public
(enum_body name: (_) @name @definition.value @public)

(ambient_declaration (_) @public)
(ambient_declaration (_ (variable_declarator name: (identifier) @name) @definition.value @public))

(method_definition [(accessibility_modifier) (private_property_identifier)] @_hidden
  (#not-eq? @_hidden "public")) @private
(method_signature (accessibility_modifier) @_hidden (#not-eq? @_hidden "public")) @private
(abstract_method_signature (accessibility_modifier) @_hidden (#not-eq? @_hidden "public")) @private
(public_field_definition [(accessibility_modifier) (private_property_identifier)] @_hidden
  (#not-eq? @_hidden "public")) @private

; Names that are exported apart from their definitions.
(export_statement (export_clause (export_specifier name: (identifier) @export)) !source)
(export_statement (identifier) @export)
(assignment_expression
  left: (member_expression) @_target
  right: [
    (identifier) @export
    (object [(shorthand_property_identifier) @export (pair value: (identifier) @export)])
  ]
  (#match? @_target "^(module\\.exports(\\.|$)|exports\\.)"))
