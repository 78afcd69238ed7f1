(comment) @comment

(unary_operator
  operator: "@"
  operand: (call target: (identifier) @_name (arguments . [(string) (sigil)] .))
  (#any-of? @_name "doc" "typedoc")) @docstring

(unary_operator
  operator: "@"
  operand: (call target: (identifier) @_name (arguments . [(string) (sigil)] .))
  (#eq? @_name "moduledoc")) @docstring.inner
