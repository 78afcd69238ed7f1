(class_declaration "extension" name: (_) @name) @definition.scope @public
(class_declaration name: (type_identifier) @name) @definition.type
(protocol_declaration name: (type_identifier) @name) @definition.type
(typealias_declaration "typealias" . (type_identifier) @name) @definition.type
(associatedtype_declaration "associatedtype" . (type_identifier) @name) @definition.type

(function_declaration "func" . _ @name) @definition.function
(protocol_function_declaration "func" . _ @name) @definition.function
(init_declaration "init" @name) @definition.function
(deinit_declaration "deinit" @name) @definition.function
(subscript_declaration "subscript" @name) @definition.function

(property_declaration name: (pattern bound_identifier: (_) @name)) @definition.value @nonlocal
(protocol_property_declaration name: (pattern bound_identifier: (_) @name)) @definition.value

(source_file (_ (modifiers (visibility_modifier ["public" "open"]))) @public)
(class_body (_ (modifiers (visibility_modifier ["public" "open"]))) @public)
(enum_class_body (_ (modifiers (visibility_modifier ["public" "open"]))) @public)
(protocol_body (_) @public)
(class_declaration (modifiers (visibility_modifier "public")) "extension" body: (_ (_) @public))
(class_body (_ (modifiers (visibility_modifier) @_access)) @private
  (#any-of? @_access "private" "fileprivate" "internal" "package"))

; Enum members name their comments, but need no documentation.
(enum_entry "case" . (simple_identifier) @name) @definition.scope
