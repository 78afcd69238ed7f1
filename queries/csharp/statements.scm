(expression_statement [(parenthesized_expression) (member_access_expression)] @inert)
(labeled_statement) @inert
