(class_declaration name: (_) @name) @definition.type
(interface_declaration name: (_) @name) @definition.type
(enum_declaration name: (_) @name) @definition.type
(record_declaration name: (_) @name) @definition.type
(annotation_type_declaration name: (_) @name) @definition.type

(method_declaration name: (_) @name) @definition.function
(constructor_declaration name: (_) @name) @definition.function
(compact_constructor_declaration name: (_) @name) @definition.function
(annotation_type_element_declaration name: (_) @name) @definition.function

(field_declaration declarator: (variable_declarator name: (_) @name)) @definition.value
(constant_declaration declarator: (variable_declarator name: (_) @name)) @definition.value

[
  (class_declaration (modifiers "public"))
  (interface_declaration (modifiers "public"))
  (enum_declaration (modifiers "public"))
  (record_declaration (modifiers "public"))
  (annotation_type_declaration (modifiers "public"))
  (method_declaration (modifiers "public"))
  (constructor_declaration (modifiers "public"))
  (compact_constructor_declaration (modifiers "public"))
  (field_declaration (modifiers "public"))
] @public

(interface_body (_) @public)
(annotation_type_body (_) @public)
(interface_body (method_declaration (modifiers "private")) @private)
(object_creation_expression (class_body "{" @section.private))
(enum_constant body: (class_body "{" @section.private))

; Enum members name their comments, but need no documentation.
(enum_constant name: (_) @name) @definition.scope
