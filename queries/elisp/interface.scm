(function_definition name: (_) @documented docstring: (_))
(macro_definition name: (_) @documented docstring: (_))
(special_form ["defvar" "defconst"] . (symbol) @documented . (_) . (string))

; Two hyphens mark a name as internal.
(function_definition name: (_) @hidden (#match? @hidden "--"))
(special_form . (symbol) @hidden (#match? @hidden "--"))
