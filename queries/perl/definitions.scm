(subroutine_declaration_statement name: (_) @name) @definition.function
(subroutine_declaration_statement name: (_) @private (#match? @private "^_"))
