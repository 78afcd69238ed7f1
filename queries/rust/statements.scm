(expression_statement
  [
    (identifier) (scoped_identifier) (field_expression) (index_expression) (binary_expression)
    (unary_expression) (reference_expression) (range_expression) (parenthesized_expression)
    (tuple_expression) (array_expression) (struct_expression) (type_cast_expression)
    (integer_literal) (float_literal) (string_literal) (char_literal) (boolean_literal)
  ] @inert)
