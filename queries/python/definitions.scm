(function_definition name: (identifier) @name) @definition.function
(class_definition name: (identifier) @name) @definition.type

(decorated_definition (decorator) @lead)

(function_definition name: (identifier) @private (#match? @private "^_"))
(class_definition name: (identifier) @private (#match? @private "^_"))
