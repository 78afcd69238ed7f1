(class_declaration name: (_) @name) @definition.type
(interface_declaration name: (_) @name) @definition.type
(enum_declaration name: (_) @name) @definition.type
(trigger_declaration name: (_) @name) @definition.function
(method_declaration name: (_) @name) @definition.function
(constructor_declaration name: (_) @name) @definition.function

(parser_output (_ (modifiers (modifier [(public) (global)]))) @public)
(class_body (_ (modifiers (modifier [(public) (global)]))) @public)
(interface_body (_) @public)
