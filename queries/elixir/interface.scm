; `@impl` implies `@doc false`.
((unary_operator) @hidden (#match? @hidden "^@(doc\\s+false\\b|impl\\s+(?!false))"))
(call (do_block (unary_operator) @_attribute) (#match? @_attribute "^@moduledoc\\s+false\\b")) @hidden
(call target: (identifier) @_keyword (#eq? @_keyword "defimpl")) @hidden
(_
  (unary_operator) @_attribute . (unary_operator) @hidden
  (#match? @_attribute "^@typedoc\\s+false\\b"))
