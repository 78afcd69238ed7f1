[(preproc_def) (preproc_function_def) (type_definition)] @local
[(struct_specifier name: (_) @local) (union_specifier name: (_) @local) (enum_specifier name: (_) @local)]
