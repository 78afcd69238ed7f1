(function_definition name: (identifier) @name) @definition.function
(class_definition name: (identifier) @name) @definition.type

(decorated_definition (decorator) @lead)

(function_definition name: (identifier) @private (#match? @private "^_"))
(class_definition name: (identifier) @private (#match? @private "^_"))

; The implementation that follows its overloads is the one to document.
(decorated_definition
  (decorator) @_decorator
  definition: (function_definition) @private
  (#match? @_decorator "^@(\\w+\\.)?overload\\b"))
