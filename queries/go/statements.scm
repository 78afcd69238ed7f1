(expression_statement (_) @inert)
(expression_statement [(call_expression) (unary_expression operator: "<-")] @effect)

(go_statement (_) @inert)
(go_statement (call_expression) @effect)
(defer_statement (_) @inert)
(defer_statement (call_expression) @effect)

(labeled_statement) @inert
(labeled_statement (for_statement)) @effect

; Comments quote signatures, and say that a case goes on.
(function_declaration !body) @inert
(method_declaration !body) @inert
(fallthrough_statement) @inert
(package_clause) @inert
