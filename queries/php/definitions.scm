(function_definition name: (name) @name) @definition.function
(method_declaration name: (name) @name) @definition.function

(class_declaration name: (name) @name) @definition.type
(interface_declaration name: (name) @name) @definition.type
(trait_declaration name: (name) @name) @definition.type
(enum_declaration name: (name) @name) @definition.type

(const_declaration (const_element . (name) @name)) @definition.value
(property_declaration (property_element name: (variable_name (name) @name))) @definition.value
(enum_case name: (name) @name) @definition.value

(namespace_definition name: (namespace_name) @name body: (_)) @definition.scope

(method_declaration (visibility_modifier ["private" "protected"])) @private
(const_declaration (visibility_modifier ["private" "protected"])) @private
(property_declaration (visibility_modifier ["private" "protected"] .)) @private
