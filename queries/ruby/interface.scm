[(class name: (_) @partial) (module name: (_) @partial)]

(call
  !receiver
  method: (identifier) @_modifier
  arguments: (argument_list [(simple_symbol) (string) (symbol_array)] @unexport)
  (#any-of? @_modifier "private" "protected" "private_class_method" "private_constant"))
