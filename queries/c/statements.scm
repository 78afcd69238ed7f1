(expression_statement (_) @inert)
(expression_statement
  [
    (call_expression) (assignment_expression) (update_expression) (cast_expression)
    (comma_expression left: [(assignment_expression) (update_expression)]) (gnu_asm_expression)
  ] @effect)
; A macro
(expression_statement (identifier) @effect (#match? @effect "^[A-Z]+_[A-Z_]+$"))

(labeled_statement) @inert
