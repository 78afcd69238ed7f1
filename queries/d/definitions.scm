(function_declaration (identifier) @name) @definition.function
(class_declaration (identifier) @name) @definition.type
(struct_declaration (identifier) @name) @definition.type
