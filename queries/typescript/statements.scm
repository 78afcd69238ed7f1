; extends

(expression_statement (internal_module body: (_)) @effect)
