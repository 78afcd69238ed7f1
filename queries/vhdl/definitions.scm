(entity_declaration name: (identifier) @name) @definition.type
(architecture_body name: (identifier) @name) @definition.scope
(package_declaration name: (identifier) @name) @definition.scope
