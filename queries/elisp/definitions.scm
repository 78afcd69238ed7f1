(function_definition name: (symbol) @name) @definition.function
(macro_definition name: (symbol) @name) @definition.function
(special_form ["defvar" "defconst"] . (symbol) @name) @definition.value
