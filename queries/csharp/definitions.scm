(namespace_declaration name: (_) @name) @definition.scope @public
(file_scoped_namespace_declaration name: (_) @name) @definition.scope @public

(class_declaration name: (_) @name) @definition.type
(struct_declaration name: (_) @name) @definition.type
(interface_declaration name: (_) @name) @definition.type
(enum_declaration name: (_) @name) @definition.type
(record_declaration name: (_) @name) @definition.type
(delegate_declaration name: (_) @name) @definition.type

(method_declaration name: (_) @name) @definition.function
(local_function_statement name: (_) @name) @definition.function
(constructor_declaration name: (_) @name) @definition.function
(destructor_declaration name: (_) @name) @definition.function
(indexer_declaration "this" @name) @definition.function
(operator_declaration "operator" @name) @definition.function
(conversion_operator_declaration "operator" @name) @definition.function

(property_declaration name: (_) @name) @definition.value
(event_declaration name: (_) @name) @definition.value
(field_declaration (variable_declaration (variable_declarator name: (_) @name))) @definition.value
(event_field_declaration (variable_declaration (variable_declarator name: (_) @name))) @definition.value

(compilation_unit (_ (modifier "public")) @public)
(file_scoped_namespace_declaration (_ (modifier "public")) @public)
(declaration_list (_ (modifier "public")) @public)
(interface_declaration body: (declaration_list (_) @public))
(interface_declaration body: (declaration_list (_ (modifier ["private" "protected" "internal"])) @private))

; Enum members name their comments, but need no documentation.
(enum_member_declaration name: (_) @name) @definition.scope

; The grammar leaves an `#if` around attributes empty.
((preproc_if) @lead (#not-match? @lead "\\n\\s*\\S"))
"#" @lead
