(module (expression) @inert)
(module [(tuple_expression) (list_splat)] @inert)
(module [(call function: [(identifier) (attribute) (call) (subscript)]) (await)] @effect)

; `Note: text` and `Default: x = 1` parse as annotations.
(module (assignment left: (_) @_label type: (_) (#match? @_label "^([A-Z][a-z]*|TODO|FIXME|NOTE|XXX|NB|e\\.?g|i\\.?e|ex|note|todo|case|default|example|returns?|type|shape|input|output|result)$")) @inert)
(module (assignment type: (_) @_type !right (#not-match? @_type "^([\\w.]+\\[|(int|str|bool|float|bytes|dict|list|set|tuple)\\b|.*\\| None$)")) @inert)
