(call
  target: (identifier) @_keyword
  (arguments . (alias) @name)
  (#any-of? @_keyword "defmodule" "defprotocol")) @definition.type

(call
  target: (identifier) @_keyword
  (arguments . [
    (identifier) @name
    (call target: (identifier) @name)
    (binary_operator left: [(identifier) @name (call target: (identifier) @name)] operator: "when")
  ])
  (#match? @_keyword "^def(p|macrop?|guardp?|delegate)?$")) @definition.function

(unary_operator
  operand: (call
    target: (identifier) @_keyword
    (arguments (binary_operator left: [(identifier) @name (call target: (identifier) @name)])))
  (#any-of? @_keyword "type" "opaque" "callback" "macrocallback")) @definition.type

(call target: (identifier) @_keyword (#any-of? @_keyword "defp" "defmacrop" "defguardp")) @private

(unary_operator
  operand: (call target: (identifier) @_name)
  (#any-of? @_name "spec" "impl" "deprecated" "dialyzer" "doc")) @lead
