; javadoc shows what is protected.
(modifiers "protected" @shown)
(object_creation_expression (class_body) @hidden)
(enum_constant (class_body) @hidden)

; An override inherits its documentation, and so do the methods of `Object`.
((marker_annotation) @hidden (#match? @hidden "^@(java\\.lang\\.)?Override$"))
(method_declaration
  name: (_) @hidden
  parameters: (_) @_parameters
  (#any-of? @hidden "toString" "hashCode" "clone" "finalize")
  (#eq? @_parameters "()"))
(method_declaration
  name: (_) @hidden
  parameters: (formal_parameters . (formal_parameter type: (_) @_type) .)
  (#eq? @hidden "equals")
  (#eq? @_type "Object"))

((annotation) @hidden (#match? @hidden "^@SuppressWarnings\\b[\\s\\S]*\"doclint(:missing)?\""))
