(mixin_statement name: (_) @name) @definition.function
(function_statement name: (_) @name) @definition.function
(stylesheet (declaration (property_name) @name (#match? @name "^[$]")) @definition.value)

(mixin_statement name: (_) @private (#match? @private "^[-_]"))
(function_statement name: (_) @private (#match? @private "^[-_]"))
(declaration (property_name) @private (#match? @private "^[$][-_]"))
