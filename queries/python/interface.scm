; A property's getter documents it, and an override inherits its documentation.
((decorator) @hidden (#match? @hidden "^@\\s*([\\w.]+\\.(setter|deleter)|(\\w+\\.)?override)\\s*(#|$)"))

(class_definition body: (block [
  (function_definition name: (_) @shown)
  (decorated_definition (function_definition name: (_) @shown))
]) (#any-of? @shown "__call__" "__new__"))
((decorator) @hidden (#match? @hidden "^@(\\w+\\.)?overload\\b"))

; `__all__`, unless it is computed.
(assignment
  left: (identifier) @_name
  right: [(list) (tuple) (expression_list) (binary_operator) (parenthesized_expression)] @exports
  (#eq? @_name "__all__"))
(augmented_assignment left: (identifier) @_name right: (_) @exports (#eq? @_name "__all__"))
(call
  function: (attribute) @_name
  arguments: (argument_list [(string) (list) (tuple)] @exports)
  (#any-of? @_name "__all__.append" "__all__.extend"))
