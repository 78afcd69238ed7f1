[(preproc_def) (preproc_function_def)] @local

; `void Box::open() { … }`
(function_declarator declarator: (qualified_identifier) @body)

; An override inherits its documentation, and what is deleted cannot be called.
(function_declarator declarator: (_) @hidden (virtual_specifier))
(function_definition (delete_method_clause)) @hidden

; A `static` prototype makes its body private too. Nothing calls `main`.
(translation_unit (declaration (storage_class_specifier "static") @hidden))
(function_declarator declarator: (identifier) @hidden (#eq? @hidden "main"))
