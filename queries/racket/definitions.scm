(list . (symbol) @_form . (list . (symbol) @name)
  (#any-of? @_form "define" "define/contract" "define-syntax-rule")) @definition.function
(list . (symbol) @_form . (symbol) @name (#eq? @_form "struct")) @definition.type
(list . (symbol) @_form . (symbol) @name (#eq? @_form "define")) @definition.value
