(function name: (identifier) @name) @definition.function
(type_definition (type_name name: (_) @name)) @definition.type

(function (visibility_modifier)) @public
(type_definition (visibility_modifier)) @public
