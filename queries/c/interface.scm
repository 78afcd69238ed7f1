[(preproc_def) (preproc_function_def) (type_definition)] @local
[(struct_specifier name: (_) @local) (union_specifier name: (_) @local) (enum_specifier name: (_) @local)]

; A `static` prototype makes its body private too. Nothing calls `main`.
(storage_class_specifier "static") @hidden
(function_declarator declarator: (identifier) @hidden (#eq? @hidden "main"))
