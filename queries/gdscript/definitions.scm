(function_definition name: (name) @name) @definition.function
(class_definition name: (name) @name) @definition.type

(function_definition name: (name) @private (#match? @private "^_"))
