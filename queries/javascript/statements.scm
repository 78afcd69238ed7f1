(expression_statement (_) @inert)
(expression_statement
  [
    (call_expression arguments: (arguments))
    (assignment_expression)
    (augmented_assignment_expression)
    (update_expression)
    (await_expression)
    (yield_expression)
    (new_expression arguments: (_))
    (unary_expression operator: ["delete" "void" "!"] argument: [(member_expression) (subscript_expression) (call_expression)])
    (binary_expression operator: ["&&" "||" "??"] right: [(call_expression) (parenthesized_expression)])
    (ternary_expression consequence: (call_expression))
    (sequence_expression (assignment_expression))
  ] @effect)

(labeled_statement) @inert
(labeled_statement body: [(for_statement) (for_in_statement) (while_statement)]) @effect
(expression_statement (string) @effect (#match? @effect "^.use (strict|client|server).$"))
