(function_definition name: (identifier) @name) @definition.function

(function_definition name: (identifier) @private (#match? @private "^_"))
