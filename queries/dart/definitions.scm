(class_definition name: (_) @name) @definition.type
(enum_declaration name: (_) @name) @definition.type
(mixin_declaration (identifier) @name) @definition.type
(extension_declaration name: (_) @name) @definition.type
(extension_type_declaration name: (_) @name) @definition.type
(type_alias (type_identifier) @name . ["=" (type_parameters) (formal_parameter_list)]) @definition.type

; The grammar has no node for a whole function: its body is the sibling of its signature.
(program
  [(function_signature name: (_) @name) (getter_signature name: (_) @name) (setter_signature name: (_) @name)] @definition.function
  .
  [(function_body) ";"] @body)
(class_body
  (method_signature [
    (_ (identifier) @name . [(formal_parameter_list) (type_parameters)])
    (getter_signature name: (_) @name)
    (operator_signature "operator" @name)
  ]) @definition.function . (function_body) @body)
(enum_body
  (method_signature [
    (_ (identifier) @name . [(formal_parameter_list) (type_parameters)])
    (getter_signature name: (_) @name)
    (operator_signature "operator" @name)
  ]) @definition.function . (function_body) @body)
(extension_body
  (method_signature [
    (_ (identifier) @name . [(formal_parameter_list) (type_parameters)])
    (getter_signature name: (_) @name)
    (operator_signature "operator" @name)
  ]) @definition.function . (function_body) @body)
(local_function_declaration (lambda_expression (function_signature name: (_) @name))) @definition.function

(declaration
  [
    (function_signature name: (_) @name)
    (getter_signature name: (_) @name)
    (setter_signature name: (_) @name)
    (operator_signature "operator" @name)
    (constructor_signature (identifier) @name . (formal_parameter_list))
    (constant_constructor_signature (identifier) @name . (formal_parameter_list))
    (redirecting_factory_constructor_signature (identifier) @name . (formal_parameter_list))
  ]) @definition.function

(declaration
  [
    (initialized_identifier_list . (_ . (identifier) @name))
    (static_final_declaration_list . (_ . (identifier) @name))
  ]) @definition.value
(program
  [
    (initialized_identifier_list . (_ . (identifier) @name))
    (static_final_declaration_list . (_ . (identifier) @name))
  ] @definition.value)

(annotation) @lead
; Nor has it one for a top-level variable, whose keywords and type come before the definition.
(program
  [
    "external" "late" (const_builtin) (final_builtin) (inferred_type)
    (type_identifier) (type_arguments) (nullable_type) (function_type) (record_type)
  ] @lead)

((identifier) @private (#match? @private "^_"))
((type_identifier) @private (#match? @private "^_"))

; Enum members name their comments, but need no documentation.
(enum_constant name: (_) @name) @definition.scope
