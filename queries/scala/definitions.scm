(class_definition name: (_) @name) @definition.type
(object_definition name: (_) @name) @definition.type
(trait_definition name: (_) @name) @definition.type
(enum_definition name: (_) @name) @definition.type
(type_definition name: (_) @name) @definition.type
(package_object name: (_) @name) @definition.scope

(function_definition name: (_) @name) @definition.function
(function_declaration name: (_) @name) @definition.function

(given_definition name: (_) @name) @definition.value @nonlocal
(val_definition pattern: (identifier) @name) @definition.value @nonlocal
(var_definition pattern: (identifier) @name) @definition.value @nonlocal
(val_declaration name: (_) @name) @definition.value @nonlocal
(var_declaration name: (_) @name) @definition.value @nonlocal

(compilation_unit (_ (modifiers (access_modifier))) @private)
(template_body (_ (modifiers (access_modifier))) @private)
(enum_body (_ (modifiers (access_modifier))) @private)
(extension_definition (_ (modifiers (access_modifier))) @private)
(instance_expression (template_body) @section.private)
