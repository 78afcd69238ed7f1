(module_definition name: (_) @name) @definition.type
(macro_definition (signature (call_expression . (_) @name))) @definition.function

(function_definition
  (signature [
    (identifier) @name
    (call_expression . (_) @name)
    (_ . (call_expression . (_) @name))
    (where_expression . (typed_expression . (call_expression . (_) @name)))
  ])) @definition.function

(assignment . [
  (call_expression . (_) @name)
  (where_expression . (call_expression . (_) @name))
]) @definition.function

(struct_definition
  (type_head [(identifier) @name (_ . (identifier) @name) (_ . (_ . (identifier) @name))])) @definition.type
(abstract_definition
  (type_head [(identifier) @name (_ . (identifier) @name) (_ . (_ . (identifier) @name))])) @definition.type

(const_statement (assignment . (identifier) @name)) @definition.value

(macro_identifier) @lead
