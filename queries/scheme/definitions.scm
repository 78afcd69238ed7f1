(list . (symbol) @_form . (list . (symbol) @name) (#eq? @_form "define")) @definition.function
(list . (symbol) @_form . (symbol) @name (#eq? @_form "define")) @definition.value
