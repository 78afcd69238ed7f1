(class_declaration (type_identifier) @name) @definition.type
(object_declaration (type_identifier) @name) @definition.type
(type_alias (type_identifier) @name) @definition.type
(companion_object (type_identifier) @name) @definition.scope

(function_declaration (simple_identifier) @name) @definition.function
(secondary_constructor "constructor" @name) @definition.function
(anonymous_initializer "init" @name) @definition.function @private

(source_file (property_declaration (variable_declaration (simple_identifier) @name)) @definition.value)
(class_body (property_declaration (variable_declaration (simple_identifier) @name)) @definition.value)
(enum_class_body (property_declaration (variable_declaration (simple_identifier) @name)) @definition.value)

(source_file (_ (modifiers (visibility_modifier ["private" "internal"]))) @private)
(class_body (_ (modifiers (visibility_modifier ["private" "internal" "protected"]))) @private)
(enum_class_body (_ (modifiers (visibility_modifier ["private" "internal" "protected"]))) @private)
(object_literal (class_body "{" @section.private))

; Enum members name their comments, but need no documentation.
(enum_entry (simple_identifier) @name) @definition.scope
