(proc_declaration
  name: [(identifier) @name (exported_symbol (identifier) @name @public)]) @definition.function
(func_declaration
  name: [(identifier) @name (exported_symbol (identifier) @name @public)]) @definition.function
