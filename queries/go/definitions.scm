(function_declaration name: (identifier) @name) @definition.function
(method_declaration
  receiver: (parameter_list
    (parameter_declaration
      type: [
        (type_identifier) @name
        (pointer_type (type_identifier) @name)
        (generic_type type: (type_identifier) @name)
        (pointer_type (generic_type type: (type_identifier) @name))
      ]))
  name: (field_identifier) @name) @definition.function
(method_elem name: (field_identifier) @name) @definition.function @nonlocal
(type_spec name: (type_identifier) @name) @definition.type
(type_alias name: (type_identifier) @name) @definition.type
(const_spec . name: (identifier) @name) @definition.value @nonlocal
(var_spec . name: (identifier) @name) @definition.value @nonlocal

["type" "const" "var"] @lead

; Python's regexes have no class for upper case, so these are the Latin, Greek and Cyrillic ones.
([
  (function_declaration name: (_) @private)
  (method_declaration name: (_) @private)
  (method_declaration
    receiver: (parameter_list
      (parameter_declaration
        type: [
          (type_identifier) @private
          (pointer_type (type_identifier) @private)
          (generic_type type: (type_identifier) @private)
          (pointer_type (generic_type type: (type_identifier) @private))
        ])))
  (method_elem name: (_) @private)
  (type_spec name: (_) @private)
  (type_alias name: (_) @private)
  (const_spec . name: (_) @private)
  (var_spec . name: (_) @private)
]
  (#not-match? @private "^[A-ZÀ-ÖØ-ÞΑ-ΩЀ-Я]"))
