(function_item name: (_) @name) @definition.function
(function_signature_item name: (_) @name) @definition.function
(macro_definition name: (_) @name) @definition.function

(struct_item name: (_) @name) @definition.type
(enum_item name: (_) @name) @definition.type
(union_item name: (_) @name) @definition.type
(trait_item name: (_) @name) @definition.type
(type_item name: (_) @name) @definition.type
(associated_type name: (_) @name) @definition.type

(const_item name: (_) @name) @definition.value @nonlocal
(static_item name: (_) @name) @definition.value @nonlocal

(mod_item name: (_) @name) @definition.scope @public
(impl_item
  type: [
    (type_identifier) @name
    (scoped_type_identifier name: (_) @name)
    (generic_type type: [(type_identifier) @name (scoped_type_identifier name: (_) @name)])
    (reference_type type: [(type_identifier) @name (generic_type type: (_) @name)])
    (dynamic_type trait: (type_identifier) @name)
  ]) @definition.scope @public
(impl_item type: (_) @name) @definition.scope @public

(attribute_item) @lead

([
  (function_item (visibility_modifier) @_visibility)
  (function_signature_item (visibility_modifier) @_visibility)
  (struct_item (visibility_modifier) @_visibility)
  (enum_item (visibility_modifier) @_visibility)
  (union_item (visibility_modifier) @_visibility)
  (trait_item (visibility_modifier) @_visibility)
  (type_item (visibility_modifier) @_visibility)
  (const_item (visibility_modifier) @_visibility)
  (static_item (visibility_modifier) @_visibility)
] @public
  (#eq? @_visibility "pub"))

(trait_item body: (declaration_list (_) @public))
(source_file (attribute_item (attribute (identifier) @_export)) . (macro_definition) @public
  (#eq? @_export "macro_export"))

; Variants and fields name their comments, but need no documentation.
[(enum_variant name: (_) @name) (field_declaration name: (_) @name)] @definition.scope
