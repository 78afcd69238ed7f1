[(const_declaration) (var_declaration) (type_declaration)] @group

; Nobody can import a command.
(source_file (package_clause (package_identifier) @_name) (#eq? @_name "main")) @hidden

; The standard library's interfaces document these methods, and its type those of an interface.
(method_declaration
  name: (_) @hidden
  (#any-of? @hidden "Error" "Read" "ServeHTTP" "String" "Write" "Unwrap"))
(method_elem) @hidden
