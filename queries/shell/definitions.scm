(function_definition name: (word) @name) @definition.function

(function_definition name: (word) @private (#match? @private "^_"))
