(fun_decl . (function_clause name: (atom) @name)) @definition.function
(record_decl name: (atom) @name) @definition.type
(type_alias name: (type_name name: (atom) @name)) @definition.type

(spec) @lead
