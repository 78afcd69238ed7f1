; A macro that defines a function, such as `TEST(Suite, Case) { … }`.
(function_definition
  declarator: (function_declarator
    declarator: (identifier) @name @_macro
    parameters: (parameter_list
      . (parameter_declaration type: (type_identifier) @name !declarator)
      . (parameter_declaration type: (type_identifier) @name !declarator) .))
  (#match? @_macro "^[A-Z_]+$")) @definition.function @private

; `TEST(name) { … }`, and `int NAME(a)(int b) { … }`, where a macro makes the name.
(function_definition
  type: (type_identifier) @name
  declarator: (parenthesized_declarator (identifier) @name)) @definition.function @private
(function_definition
  declarator: [
    (function_declarator declarator: (function_declarator declarator: (identifier) @name))
    (pointer_declarator declarator: (function_declarator declarator: (function_declarator declarator: (identifier) @name)))
  ]) @definition.function @private

(function_definition
  declarator: [
    (function_declarator declarator: (identifier) @name)
    (function_declarator declarator: (parenthesized_declarator (identifier) @name))
    (pointer_declarator declarator: (function_declarator declarator: (identifier) @name))
    (pointer_declarator declarator: (pointer_declarator declarator: (function_declarator declarator: (identifier) @name)))
  ]) @definition.function

(declaration
  declarator: [
    (function_declarator declarator: (identifier) @name)
    (pointer_declarator declarator: (function_declarator declarator: (identifier) @name))
    (pointer_declarator declarator: (pointer_declarator declarator: (function_declarator declarator: (identifier) @name)))
  ]) @definition.function @nonlocal

(declaration
  declarator: [
    (identifier) @name
    (pointer_declarator declarator: [(identifier) @name (array_declarator declarator: (identifier) @name)])
    (array_declarator declarator: (identifier) @name)
    (init_declarator
      declarator: [
        (identifier) @name
        (pointer_declarator declarator: [(identifier) @name (array_declarator declarator: (identifier) @name)])
        (array_declarator declarator: [(identifier) @name (array_declarator declarator: (identifier) @name)])
      ])
  ]) @definition.value @nonlocal

; `typedef struct tag { … } name` is one definition, called `name`.
(type_definition
  type: [(struct_specifier body: (_)) (union_specifier body: (_)) (enum_specifier body: (_))] @definition.type
  .
  declarator: [(type_identifier) @name (pointer_declarator declarator: (type_identifier) @name)])

(type_definition
  type: (_) @_type
  declarator: [
    (type_identifier) @name
    (primitive_type) @name
    (pointer_declarator declarator: (type_identifier) @name)
    (array_declarator declarator: (type_identifier) @name)
    (function_declarator declarator: [(type_identifier) @name (parenthesized_declarator (pointer_declarator (type_identifier) @name))])
    (pointer_declarator (function_declarator (parenthesized_declarator (pointer_declarator (type_identifier) @name))))
  ]
  (#not-match? @_type "[{]")) @definition.type

(struct_specifier name: (type_identifier) @name body: (_)) @definition.type
(union_specifier name: (_) @name body: (_)) @definition.type
(enum_specifier name: (_) @name body: (_)) @definition.type

(preproc_def name: (_) @name value: (_)) @definition.value @nonlocal
(preproc_function_def name: (_) @name) @definition.function @nonlocal

"typedef" @lead

; Not on the definition itself, because C++ inherits this and its static members are public.
(translation_unit (_ (storage_class_specifier "static")) @private)
(preproc_if (_ (storage_class_specifier "static")) @private)
(preproc_ifdef (_ (storage_class_specifier "static")) @private)
(preproc_else (_ (storage_class_specifier "static")) @private)
