[(export_attribute) (export_type_attribute)] @exports

(source_file
  (wild_attribute name: (_) @_name value: (atom)) . (spec)? . [(fun_decl) (type_alias)] @hidden
  (#eq? @_name "-doc"))
(source_file
  (wild_attribute name: (_) @_name) . (spec)? . [(fun_decl) (type_alias)] @documented
  (#eq? @_name "-doc"))
