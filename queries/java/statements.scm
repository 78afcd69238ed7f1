(expression_statement (_) @inert)
(expression_statement
  [
    (method_invocation) (assignment_expression) (update_expression) (object_creation_expression)
    (switch_expression)
  ] @effect)
(switch_rule (expression_statement (_) @effect))

(labeled_statement) @inert
(labeled_statement [(for_statement) (enhanced_for_statement) (while_statement)]) @effect
