(method name: (_) @name) @definition.function
(singleton_method name: (_) @name) @definition.function
(class name: (_) @name) @definition.type
(module name: (_) @name) @definition.type
(assignment left: (constant) @name) @definition.value

; `private def name`, and its kin.
(call
  method: (identifier) @lead
  arguments: (argument_list . [(method) (singleton_method)]))
(call
  method: (identifier) @_modifier
  arguments: (argument_list . [(method) (singleton_method)] @private)
  (#any-of? @_modifier "private" "protected" "private_class_method"))

; Sorbet's signatures.
(call method: (identifier) @_name block: (_) (#eq? @_name "sig")) @lead

; A bare `private` lasts until the next bare word, such as `public`.
(body_statement
  (identifier) @_section
  .
  [(method) @private (singleton_method) (comment) (call) (assignment) (alias) (class) (module)]+
  (#any-of? @_section "private" "protected"))
